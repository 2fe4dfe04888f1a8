package dev.watchpost.skill;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.TextFiles;
import dev.watchpost.skill.internal.SkillNames;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Know-how for agents: a description that is in the prompt, and a body and files that are read on demand. Immutable, and
 * equal by content. Line ends are normalized, so that saving a file on another system is no change.
 */
public final class Skill {
    /** The most chars of a description. */
    public static final int MAX_DESCRIPTION = 1024;

    /** The most chars of the body and the files together. */
    public static final int MAX_SIZE = 500_000;

    private static final Pattern FILE_PATH =
            Pattern.compile("(?!\\.)(?!.*/[./])[^/\\\\\\p{Cntrl}][^\\\\\\p{Cntrl}]{0,199}(?<!/)");

    private final String name;
    private final String description;
    private final String body;
    private final SortedMap<String, String> files;

    private Skill(String name, String description, String body, SortedMap<String, String> files) {
        if (body.length() + files.values().stream().mapToLong(String::length).sum() > MAX_SIZE) {
            throw new InvalidInputException(name, "must have at most " + MAX_SIZE + " characters, its files included");
        }
        this.name = name;
        this.description = description;
        this.body = body;
        this.files = Collections.unmodifiableSortedMap(files);
    }

    /**
     * A skill with no files.
     *
     * @param name 1 to 64 lower-case letters and digits, in words joined by {@code -}
     * @param description what the skill is for and when to read it; it becomes one line
     * @throws InvalidInputException if the name has another form, or a text is too long, or the description is blank
     */
    public static Skill of(String name, String description, String body) {
        String line = SkillNames.oneLine(description);
        if (line.isEmpty() || line.length() > MAX_DESCRIPTION) {
            throw new InvalidInputException("description", "must have from 1 to " + MAX_DESCRIPTION + " characters");
        }
        return new Skill(SkillNames.checked(name), line, normalize("body", body), new TreeMap<>());
    }

    /**
     * This skill with a text file, which replaces any at that path.
     *
     * @param path relative to the skill's folder, such as {@code references/joins.md}
     * @throws InvalidInputException if a part of the path is empty or starts with a dot, or the skill would be too large
     */
    public Skill withFile(String path, String text) {
        if (!FILE_PATH.matcher(path).matches()) {
            throw new InvalidInputException(
                    "path", Spelling.quote(path) + " must be a relative path such as references/joins.md");
        }
        SortedMap<String, String> more = new TreeMap<>(files);
        more.put(Text.clean(path), normalize(path, text));
        return new Skill(name, description, body, more);
    }

    /** What agents list it by. */
    public String name() {
        return name;
    }

    /** What it is for, on one line. */
    public String description() {
        return description;
    }

    /** Its Markdown; may be empty. */
    public String body() {
        return body;
    }

    /** The text of its other files, by relative path. */
    public Map<String, String> files() {
        return files;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Skill that
                && name.equals(that.name)
                && description.equals(that.description)
                && body.equals(that.body)
                && files.equals(that.files);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, description, body, files);
    }

    @Override
    public String toString() {
        return "Skill[" + name + "]";
    }

    private static String normalize(String where, String text) {
        return Text.clean(TextFiles.normalize(where, text)).strip();
    }
}
