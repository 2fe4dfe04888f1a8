package dev.watchpost.skill.internal;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.FrontMatter;
import dev.watchpost.internal.document.TextFiles;
import dev.watchpost.skill.Skill;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one {@code SKILL.md}. Skills are written for many programs, so what can be mended is, with a warning. */
public final class SkillFile {
    private static final Pattern HEADER =
            Pattern.compile("\\A\\s*-{3,}\\h*\\n.*?\\n-{3,}\\h*(?=\\n|\\z)", Pattern.DOTALL);

    /** A top-level key with unquoted prose, which may go on over indented lines. */
    private static final Pattern PROSE = Pattern.compile(
            "^((?:description|compatibility|license)\\h*:\\s+)(?<=\\h)([^\\s'\"|>].*(?:\\n\\h+\\S.*){0,100})",
            Pattern.MULTILINE | Pattern.CASE_INSENSITIVE | Pattern.UNIX_LINES);

    private SkillFile() {}

    /** @throws InvalidInputException if there is no description, or the front matter cannot be parsed */
    public static Skill parse(String folder, String text, Consumer<Problem> warnings) {
        String where = folder + "/SKILL.md";
        FrontMatter file = FrontMatter.split(where, quoteProse(TextFiles.normalize(where, text)));
        Consumer<String> warn = message -> warnings.accept(new Problem(where, message));
        return file.header().lenient().read(root -> {
            Fields fields = root.fields();
            fields.ignoreRest();
            String name = name(fields.get("name").text(), folder, warn);
            return fields.get("description")
                    .required()
                    .text()
                    .flatMap(description -> root.attempt(() -> Skill.of(name, fitted(description, warn), file.body())))
                    .orElse(null);
        });
    }

    /** Left as it is, YAML would refuse "Use when: asked", and would cut "Posts to #alerts" off at the hash. */
    private static String quoteProse(String text) {
        Matcher header = HEADER.matcher(text);
        if (!header.find()) {
            return text;
        }
        String quoted = PROSE.matcher(header.group())
                .replaceAll(prose -> Matcher.quoteReplacement(
                        prose.group(1) + "'" + prose.group(2).replace("'", "''") + "'"));
        return quoted + text.substring(header.end());
    }

    private static String name(Optional<String> given, String folder, Consumer<String> warn) {
        String name = SkillNames.nearest(given.orElse(folder));
        if (given.isEmpty()) {
            warn.accept("has no name, so it is called '" + name + "' after its folder");
        } else if (!name.equals(given.get())) {
            warn.accept(
                    "the name " + Spelling.quote(given.get()) + " is not a valid one, so it is called '" + name + "'");
        } else if (!name.equals(SkillNames.nearest(folder))) {
            warn.accept("the name '" + name + "' should be that of its folder");
        }
        return name;
    }

    private static String fitted(String description, Consumer<String> warn) {
        String line = SkillNames.oneLine(description);
        if (line.length() > Skill.MAX_DESCRIPTION) {
            warn.accept("the description was cut to " + Skill.MAX_DESCRIPTION + " characters");
        }
        return Text.cut(line, Skill.MAX_DESCRIPTION);
    }
}
