package dev.watchpost.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.error.InvalidInputException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one JSON mapper. */
public final class Json {
    /** How deeply a document that we parse may nest. */
    public static final int MAX_DEPTH = 128;

    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private Json() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static ArrayNode array() {
        return MAPPER.createArrayNode();
    }

    /** The tree of a map, list, record, scalar or tree. */
    public static JsonNode tree(@Nullable Object value) {
        return value instanceof JsonNode node ? node : MAPPER.valueToTree(value);
    }

    /** The items of an array, as text. */
    public static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /** Parses text, or throws {@link InvalidInputException} with the line and the cause. */
    public static JsonNode parse(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            String where =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr();
            throw new InvalidInputException(where, "not valid JSON: " + e.getOriginalMessage());
        }
    }

    public static String write(Object value) {
        return write(MAPPER.writer(), value);
    }

    /** The same text for equal trees, whatever the order of their members. */
    public static String writeSorted(JsonNode tree) {
        return write(MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED), tree);
    }

    private static String write(ObjectWriter writer, Object value) {
        try {
            return writer.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    "cannot be written as JSON: " + value.getClass().getName(), e);
        }
    }

    /** The tree with {@link Text#clean} applied to every name and string; the same tree if it is clean already. */
    public static JsonNode clean(JsonNode node) {
        if (isClean(node)) {
            return node;
        }
        if (node.isTextual()) {
            return TextNode.valueOf(Text.clean(node.textValue()));
        }
        if (node.isArray()) {
            ArrayNode copy = array();
            node.forEach(element -> copy.add(clean(element)));
            return copy;
        }
        ObjectNode copy = object();
        node.properties().forEach(field -> copy.set(Text.clean(field.getKey()), clean(field.getValue())));
        return copy;
    }

    private static boolean isClean(JsonNode node) {
        if (node.isTextual()) {
            return Text.isClean(node.textValue());
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            if (!Text.isClean(field.getKey())) {
                return false;
            }
        }
        for (JsonNode child : node) {
            if (!isClean(child)) {
                return false;
            }
        }
        return true;
    }
}
