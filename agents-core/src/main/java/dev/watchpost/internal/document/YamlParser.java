package dev.watchpost.internal.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * Turns YAML text into {@link Value}s that know their lines. Only the node graph is composed, so no tag makes an
 * object. Scalars are typed as in JSON: {@code no}, {@code 007} and {@code 12:30} stay text.
 */
final class YamlParser {
    private static final Pattern NUMBER =
            Pattern.compile("-?(0|[1-9][0-9]{0,99})(\\.[0-9]{1,99})?([eE][+-]?[0-9]{1,2})?");
    private static final Pattern COMMENT_FOR_VALUE = Pattern.compile("\\s+(#[^\\s#]\\S*).*");
    private static final Pattern COMMENT_IN_VALUE = Pattern.compile("\\s+(#[{0-9]\\S*).*");

    /** These come with text that was copied from a web page or a chat, and would keep a name from matching. */
    private static final Pattern INVISIBLE_ENDS =
            Pattern.compile("^[\\u200B\\u2060\\uFEFF]{1,9}|[\\u200B\\u2060\\uFEFF]{1,9}\\z");

    private final Document document;
    private final YamlText text;
    private final YamlTraps traps;
    private int chars;

    YamlParser(Document document, String text) {
        this.document = document;
        this.text = new YamlText(document, text);
        this.traps = new YamlTraps(this.text);
    }

    Value parse() {
        Node root = text.compose();
        return root == null
                ? Value.ofScalar(new Place(document, "", 1), NullNode.getInstance(), "")
                : convert(root, new Place(document, "", lineOf(root)), 0);
    }

    private Value convert(Node node, Place place, int depth) {
        document.admit(place.line(), depth);
        traps.inTag(node).ifPresent(place::suspect);
        if (node instanceof MappingNode mapping) {
            return object(mapping, place, depth);
        }
        if (node instanceof SequenceNode sequence) {
            List<Value> items = new ArrayList<>();
            for (Node item : sequence.getValue()) {
                Place at = new Place(document, place.path() + "[" + items.size() + "]", lineOf(item));
                if (item instanceof ScalarNode scalar) {
                    traps.inListItem(scalar).ifPresent(at::suspect);
                }
                items.add(convert(item, at, depth + 1));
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
            String key = spelling(keyNode);
            Place at = new Place(document, Place.join(place.path(), key), lineOf(keyNode));
            if (keyNode.isPlain() && key.indexOf(YamlText.NO_BREAK_SPACE) >= 0) {
                throw document.unreadable(at.line(), YamlText.NO_BREAK_ADVICE);
            }
            Optional<String> trap = traps.inKey(keyNode, pair.getValueNode(), entries.isEmpty());
            if (trap.isPresent() && at.suspect(trap.get())) {
                continue; // Or it would be reported as an unknown key too.
            }
            if (entries.putIfAbsent(key, convert(pair.getValueNode(), at, depth + 1)) != null) {
                at.note("is given twice");
            }
        }
        return Value.ofObject(place, entries);
    }

    private Value scalar(ScalarNode node, Place place) {
        String spelling = spelling(node);
        traps.inScalar(node).ifPresent(place::suspect);
        Value.Source source = new Value.Source(traps.joinedLines(node), traps.inFreeText(node));
        if (!node.isPlain()) {
            return Value.ofScalar(place, TextNode.valueOf(spelling), spelling, source);
        }
        if (YamlTraps.isCurlyQuoted(node) && place.suspect(YamlTraps.CURLY_ADVICE)) {
            String meant = YamlTraps.withoutCurlyQuotes(spelling); // Or its reader would complain of it too.
            return Value.ofScalar(place, TextNode.valueOf(meant), meant);
        }
        spelling = spelling.replace(YamlText.NO_BREAK_SPACE, ' ').strip();
        Pattern suspect = spelling.isEmpty() ? COMMENT_FOR_VALUE : COMMENT_IN_VALUE;
        Matcher comment = suspect.matcher(text.restOfLine(node.getEndMark()));
        if (comment.matches()) {
            String meant = comment.group(1);
            place.note("YAML reads " + Spelling.quote(meant) + " as the start of a comment; put the value in quotes");
            return Value.ofScalar(place, TextNode.valueOf(meant), meant); // Or it would be reported as missing too.
        }
        return Value.ofScalar(
                place, traps.isTaggedAsText(node) ? TextNode.valueOf(spelling) : typed(spelling), spelling, source);
    }

    /** A scalar's text, counted each time that an alias repeats it. */
    private String spelling(ScalarNode node) {
        chars += Math.max(
                node.getValue().length(),
                node.getEndMark().getIndex() - node.getStartMark().getIndex());
        if (chars > Document.MAX_LENGTH) {
            throw document.unreadable(
                    lineOf(node),
                    "is longer than " + Document.MAX_LENGTH + " characters once its aliases are written out");
        }
        return INVISIBLE_ENDS.matcher(Text.clean(node.getValue())).replaceAll("");
    }

    private static JsonNode typed(String plain) {
        return switch (plain) {
            case "", "~", "null", "Null", "NULL" -> NullNode.getInstance();
            case "true", "True", "TRUE" -> BooleanNode.TRUE;
            case "false", "False", "FALSE" -> BooleanNode.FALSE;
            default -> NUMBER.matcher(plain).matches() ? Json.parse(plain) : TextNode.valueOf(plain);
        };
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
