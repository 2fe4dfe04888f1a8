package dev.watchpost.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.error.InvalidInputException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.ReaderException;

/**
 * Turns YAML text into {@link Value}s that know their lines. Only the node graph is composed, so no tag makes an
 * object. Scalars are typed as in JSON: {@code no}, {@code 007} and {@code 12:30} stay text.
 */
final class YamlParser {
    private static final Pattern NUMBER =
            Pattern.compile("-?(0|[1-9][0-9]{0,99})(\\.[0-9]{1,99})?([eE][+-]?[0-9]{1,2})?");
    private static final Pattern COMMENT_FOR_VALUE = Pattern.compile("\\s+(#[^\\s#]\\S*).*");
    private static final Pattern COMMENT_IN_VALUE = Pattern.compile("\\s+(#[{0-9]\\S*).*");
    private static final Pattern TAB_INDENT = Pattern.compile(" *\t.*");

    private final Document document;
    private final String text;
    private final List<String> lines;

    YamlParser(Document document, String text) {
        this.document = document;
        this.text = text;
        this.lines = text.lines().toList();
    }

    Value parse() {
        Node root = compose();
        return root == null
                ? Value.ofScalar(new Place(document, "", 1), NullNode.getInstance(), "")
                : convert(root, new Place(document, "", lineOf(root)), 0);
    }

    private @Nullable Node compose() {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(Document.MAX_ALIASES);
        options.setNestingDepthLimit(Document.MAX_DEPTH);
        try {
            return new Yaml(options).compose(new StringReader(text));
        } catch (MarkedYAMLException e) {
            throw explain(e);
        } catch (ReaderException e) {
            int line = (int) text.codePoints()
                            .takeWhile(point -> point != e.getCodePoint())
                            .filter(point -> point == '\n')
                            .count()
                    + 1;
            throw document.unreadable(line, "has the control character U+%04X; remove it".formatted(e.getCodePoint()));
        } catch (YAMLException e) {
            throw document.unreadable(0, "not valid YAML: " + e.getMessage());
        }
    }

    private InvalidInputException explain(MarkedYAMLException e) {
        int line = e.getProblemMark().getLine();
        String context = requireNonNullElse(e.getContext(), "");
        if (TAB_INDENT.matcher(line(line)).matches()) {
            return document.unreadable(line + 1, "is indented with a tab, which YAML does not allow; use spaces");
        }
        if (context.contains("alias") || e.getProblem().contains("undefined alias")) {
            return document.unreadable(
                    line + 1,
                    "a value that starts with * is a YAML alias, and this one names no anchor; put it in quotes");
        }
        if (e.getProblem().contains("mapping values are not allowed")) {
            return document.unreadable(
                    line + 1,
                    "has a ': ' where no key can be; put a value that contains one in quotes, or mend the indentation");
        }
        Mark start = e.getContextMark();
        String within = start == null || start.getLine() == line
                ? ""
                : " (" + context + " from line " + (start.getLine() + 1) + ")";
        return document.unreadable(line + 1, "not valid YAML: " + e.getProblem() + within);
    }

    private Value convert(Node node, Place place, int depth) {
        document.admit(place.line(), depth);
        if (node instanceof MappingNode mapping) {
            return object(mapping, place, depth);
        }
        if (node instanceof SequenceNode sequence) {
            List<Value> items = new ArrayList<>();
            for (Node item : sequence.getValue()) {
                items.add(convert(
                        item, new Place(document, place.path() + "[" + items.size() + "]", lineOf(item)), depth + 1));
            }
            return Value.ofList(place, items);
        }
        return scalar((ScalarNode) node, place);
    }

    private Value object(MappingNode mapping, Place place, int depth) {
        Map<String, Value> entries = new LinkedHashMap<>();
        for (NodeTuple pair : mapping.getValue()) {
            if (!(pair.getKeyNode() instanceof ScalarNode keyNode)) {
                place.note("has a key that is not text; put a value that starts with {{ in quotes");
                continue;
            }
            String key = Text.clean(keyNode.getValue());
            Place at = new Place(document, Place.join(place.path(), key), lineOf(keyNode));
            if (entries.putIfAbsent(key, convert(pair.getValueNode(), at, depth + 1)) != null) {
                at.note("is given twice");
            }
        }
        return Value.ofObject(place, entries);
    }

    private Value scalar(ScalarNode node, Place place) {
        String spelling = Text.clean(node.getValue());
        if (!node.isPlain()) {
            return Value.ofScalar(place, TextNode.valueOf(spelling), spelling);
        }
        Matcher comment =
                (spelling.isEmpty() ? COMMENT_FOR_VALUE : COMMENT_IN_VALUE).matcher(restOfLine(node.getEndMark()));
        if (comment.matches()) {
            place.note("YAML reads " + Spelling.quote(comment.group(1))
                    + " as the start of a comment; put the value in quotes");
        }
        if (node.getTag().isSecondary()) {
            place.note("YAML reads " + Spelling.quote(node.getTag().getValue()) + " as a tag; put the value in quotes");
        }
        return Value.ofScalar(place, typed(spelling), spelling);
    }

    private static JsonNode typed(String plain) {
        return switch (plain) {
            case "", "~", "null", "Null", "NULL" -> NullNode.getInstance();
            case "true", "True", "TRUE" -> BooleanNode.TRUE;
            case "false", "False", "FALSE" -> BooleanNode.FALSE;
            default -> NUMBER.matcher(plain).matches() ? Json.parse(plain) : TextNode.valueOf(plain);
        };
    }

    /** The little that follows a mark: enough to see a comment, and the same cost on a very long line. */
    private static String restOfLine(Mark mark) {
        int[] buffer = mark.getBuffer();
        int length = Math.min(120, buffer.length - mark.getPointer());
        return new String(buffer, mark.getPointer(), length).lines().findFirst().orElse("");
    }

    private String line(int index) {
        return index < lines.size() ? lines.get(index) : "";
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
