package dev.watchpost.internal.document;

import dev.watchpost.internal.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Finds valid YAML that says something else than its writer typed. Each answer says what to write instead. */
final class YamlTraps {
    static final String CURLY_ADVICE = "has curly quotes, which YAML takes for letters; type straight ones (\")";

    private static final String DOUBLE = "“”„‟«»＂";
    private static final String SINGLE = "‘’‚‛‹›";

    /** Quoted as a whole, or item by item. A comment or a comma may have cut the last closing quote off. */
    private static final Pattern CURLY = Pattern.compile(
            "(?s)[D][^D\"]*+([D\"]\\s*+,\\s*+[D][^D\"]*+){0,100}[D\"]?|[S]([^‘‚‛‹]|,\\s*+[S]){0,500}[S']|[‘‚‹][^S']*+"
                    .replace("D", DOUBLE)
                    .replace("S", SINGLE));

    private static final Pattern CURLY_ENDS = Pattern.compile("^[%1$s]\\s?|\\s?[%1$s\"']$".formatted(DOUBLE + SINGLE));

    /** Escapes that a regular expression, a LIKE pattern or a Windows path has far more often than YAML's meaning. */
    static final String UNMEANT_ESCAPES = "0abefv_NLP";

    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
    private static final Pattern LIST_MARK = Pattern.compile("[-–—•]");
    private static final Pattern WORD_AS_COMMENT = Pattern.compile(" (#(?:[^\\s#]| \\{)\\S*).*");
    private static final Set<String> TYPE_TAGS = Set.of("str", "int", "float", "bool", "null", "seq", "map");
    private static final String YAML_TAG = "tag:yaml.org,2002:";

    private final YamlText text;

    YamlTraps(YamlText text) {
        this.text = text;
    }

    /** Whether the tag only says that the value is text. */
    boolean isTaggedAsText(Node node) {
        return text.tagOf(node).filter((YAML_TAG + "str")::equals).isPresent();
    }

    /** A value that starts with {@code !}, as a negation does, loses its first word. */
    Optional<String> inTag(Node node) {
        return text.tagOf(node)
                .filter(tag -> !(tag.startsWith(YAML_TAG) && TYPE_TAGS.contains(tag.substring(YAML_TAG.length()))))
                .map(tag -> "YAML reads " + Spelling.quote(tag.replace(YAML_TAG, "!!"))
                        + " as a tag; put the value in quotes");
    }

    static boolean isCurlyQuoted(ScalarNode node) {
        return node.isPlain() && CURLY.matcher(node.getValue()).matches();
    }

    static String withoutCurlyQuotes(String value) {
        return CURLY_ENDS.matcher(value).replaceAll("");
    }

    Optional<String> inScalar(ScalarNode node) {
        if (node.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED) {
            return ESCAPE.matcher(text.typed(node))
                    .results()
                    .filter(escape -> UNMEANT_ESCAPES.contains(escape.group(1)))
                    .findFirst()
                    .map(escape -> "in double quotes YAML turns " + escape.group()
                            + " into an invisible character; double the backslash, or write the value under a |");
        }
        if (node.getValue().isEmpty() && text.typed(node).matches("(?s)>[1-9].*")) {
            return Optional.of("YAML reads > as the start of a block of text; for a comparison write {gt: N}");
        }
        return LIST_MARK.matcher(node.getValue()).lookingAt() ? inListItem(node) : Optional.empty();
    }

    /** An item that is indented further than the one above, or has no space after its dash, becomes part of that. */
    Optional<String> inListItem(ScalarNode node) {
        return node.isPlain()
                        && joinedLines(node).stream()
                                .skip(1)
                                .anyMatch(line -> LIST_MARK.matcher(line).lookingAt())
                ? Optional.of("YAML joins these lines into one value; start each item with '- ', all equally indented")
                : Optional.empty();
    }

    Optional<String> inKey(ScalarNode key, Node valueNode, boolean first) {
        if (isCurlyQuoted(key)) {
            return Optional.of(CURLY_ADVICE);
        }
        if (key.isPlain() && key.getValue().equals("<<")) {
            return Optional.of("merge keys are not supported; write the settings out");
        }
        boolean lacksColon = valueNode instanceof ScalarNode value
                && value.getValue().isEmpty()
                && !text.restOfLine(key.getEndMark()).stripLeading().startsWith(":");
        return !first && lacksColon
                ? Optional.of(
                        "unknown key; YAML ends a value at a comma within { }, so put text in quotes and a list in [ ], and"
                                + " write a number without commas")
                : Optional.empty();
    }

    /** What would be a comment or an anchor beside a setting, but in free text is most likely part of it. */
    Optional<String> inFreeText(ScalarNode node) {
        if (!node.isPlain() || node.getValue().isEmpty()) {
            return Optional.empty();
        }
        Matcher comment = WORD_AS_COMMENT.matcher(text.restOfLine(node.getEndMark()));
        if (comment.matches()) {
            return Optional.of("YAML reads " + Spelling.quote(comment.group(1))
                    + " as the start of a comment; put the value in quotes, or two spaces before a comment");
        }
        return Optional.ofNullable(node.getAnchor())
                .filter(anchor -> !text.hasAlias(anchor))
                .map(anchor -> "YAML reads " + Spelling.quote("&" + anchor) + " as an anchor; put the value in quotes");
    }

    /** The lines as they were typed, if YAML may have joined some of them; otherwise none. */
    List<String> joinedLines(ScalarNode node) {
        if (node.getScalarStyle() == ScalarStyle.LITERAL
                || node.getStartMark().getLine() == node.getEndMark().getLine()) {
            return List.of();
        }
        List<String> lines = text.typed(node).lines().map(String::strip).toList();
        return lines.size() < 2 ? List.of() : lines;
    }
}
