package dev.watchpost.internal;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.path.NodePath;
import dev.watchpost.error.InvalidInputException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads a model's arguments that miss their schema but can mean only one thing under it: null for an argument that is
 * left out, {@code "5"} for 5, an object written as a string, one value for a list, a constant in another letter case.
 * The validator's complaints say where to look, so references and alternatives need no code here.
 */
public final class ToolArguments {
    /** One reading can uncover the next, as a string does that holds an object with a null in it. */
    private static final int MAX_ROUNDS = 6;

    /** More are no slip, and each takes memory. */
    private static final int MAX_ERRORS = 1_000;

    private static final JsonNode ABSENT = MissingNode.getInstance();

    private ToolArguments() {}

    /** The arguments as they were meant; empty if no reading of them fits the schema. */
    public static Optional<JsonNode> read(Schema schema, JsonNode arguments) {
        if (JsonLimits.hasOverflow(arguments)) {
            return Optional.empty();
        }
        List<Error> errors = schema.validate(arguments);
        if (errors.isEmpty()) {
            return Optional.of(arguments);
        }
        // In a holder, so that the whole can be replaced like any part.
        ArrayNode holder = Json.array().add(arguments.<JsonNode>deepCopy());
        for (int round = 0; round < MAX_ROUNDS && errors.size() <= MAX_ERRORS && reread(holder, errors); round++) {
            errors = schema.validate(holder.get(0));
            if (errors.isEmpty()) {
                return Optional.of(holder.get(0));
            }
        }
        return Optional.empty();
    }

    /** Says whether anything changed. */
    private static boolean reread(ArrayNode holder, List<Error> errors) {
        Map<JsonPointer, Set<JsonNode>> readings = new LinkedHashMap<>();
        for (Error error : errors) {
            JsonPointer place = placeOf(error);
            readings(holder.at(place), error)
                    .forEach(reading -> readings.computeIfAbsent(place, unused -> new HashSet<>())
                            .add(reading));
        }
        readings.values().removeIf(found -> found.size() > 1);
        // Nulls go first: where a schema has alternatives, the other complaints may be about one that was not meant.
        boolean nulls = readings.containsValue(Set.of(ABSENT));
        boolean changed = false;
        for (Map.Entry<JsonPointer, Set<JsonNode>> entry : readings.entrySet()) {
            JsonNode reading = entry.getValue().iterator().next();
            changed |= (!nulls || reading.isMissingNode()) && replace(holder, entry.getKey(), reading);
        }
        return changed;
    }

    private static Stream<JsonNode> readings(JsonNode value, Error error) {
        if (value.isNull() || (error.getKeyword().equals("type") && standsForNull(value))) {
            boolean whole = error.getInstanceLocation().getNameCount() == 0 && error.getProperty() == null;
            return Stream.of(whole ? Json.object() : ABSENT);
        }
        JsonNode wanted = error.getSchemaNode();
        Stream<JsonNode> choices = wanted.isArray() ? wanted.valueStream() : Stream.of(wanted);
        return switch (error.getKeyword()) {
            case "type" -> choices.flatMap(type -> asType(value, type.asText()));
            case "enum", "const" ->
                choices.filter(choice -> choice.isValueNode()
                        && value.isValueNode()
                        && choice.asText().equalsIgnoreCase(value.asText().strip()));
            default -> Stream.empty();
        };
    }

    /** What a model that must write text for each argument writes for none. */
    private static boolean standsForNull(JsonNode value) {
        return value.isTextual()
                && (value.textValue().isBlank() || value.textValue().equals("null"));
    }

    private static Stream<JsonNode> asType(JsonNode value, String type) {
        if (type.equals("string")) {
            // A fraction has lost its spelling: 1.10 would become "1.1".
            return value.isIntegralNumber() ? Stream.of(TextNode.valueOf(value.asText())) : Stream.empty();
        }
        JsonNode inner = value.isTextual() ? parse(value.textValue()) : ABSENT;
        boolean fits = switch (type) {
            case "integer", "number" -> inner.isNumber();
            case "boolean" -> inner.isBoolean();
            case "object" -> inner.isObject();
            case "array" -> inner.isArray();
            default -> false;
        };
        if (fits) {
            return Stream.of(inner);
        }
        return type.equals("array") && isOneItem(value) ? Stream.of(Json.array().add(value)) : Stream.empty();
    }

    /** Text with a separator may be several items. */
    private static boolean isOneItem(JsonNode value) {
        return !value.isTextual() || value.textValue().strip().matches("[^\\[{,;\\n][^,;\\n]*");
    }

    private static JsonNode parse(String text) {
        if (text.length() > JsonLimits.MAX_CHARS) {
            return ABSENT;
        }
        try {
            boolean truth = text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
            JsonNode tree = truth ? Json.tree(Boolean.valueOf(text)) : Json.parse(text);
            JsonLimits.checkDepth("arguments", tree);
            return JsonLimits.hasOverflow(tree) ? ABSENT : Json.clean(tree);
        } catch (InvalidInputException e) {
            return ABSENT;
        }
    }

    private static JsonPointer placeOf(Error error) {
        NodePath path = error.getInstanceLocation();
        JsonPointer place = JsonPointer.empty().appendIndex(0);
        for (int i = 0; i < path.getNameCount(); i++) {
            place = place.appendProperty(path.getName(i));
        }
        return error.getKeyword().equals("additionalProperties") ? place.appendProperty(error.getProperty()) : place;
    }

    private static boolean replace(ArrayNode holder, JsonPointer place, JsonNode reading) {
        JsonNode parent = holder.at(place.head());
        if (parent instanceof ObjectNode object) {
            String name = place.last().getMatchingProperty();
            return (reading.isMissingNode() ? object.remove(name) : object.replace(name, reading)) != null;
        }
        int index = place.last().getMatchingIndex();
        if (parent instanceof ArrayNode list && list.has(index) && !reading.isMissingNode()) {
            list.set(index, reading);
            return true;
        }
        return false;
    }
}
