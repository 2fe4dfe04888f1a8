package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;

/** What a condition means, straight from its tree and with no code of the real matcher. */
final class PlainMatcher {
    private PlainMatcher() {}

    static boolean matches(JsonNode condition, JsonNode payload) {
        return condition.propertyStream().allMatch(field -> holds(field.getValue(), valuesAt(field.getKey(), payload)));
    }

    private static List<JsonNode> valuesAt(String path, JsonNode payload) {
        Stream<JsonNode> values = Stream.of(payload);
        for (String name : path.split("\\.", -1)) {
            values = values.filter(value -> value.has(name)).flatMap(value -> flatten(value.get(name)));
        }
        return values.toList();
    }

    private static Stream<JsonNode> flatten(JsonNode value) {
        return value.isArray() ? value.valueStream().flatMap(PlainMatcher::flatten) : Stream.of(value);
    }

    private static boolean holds(JsonNode check, List<JsonNode> values) {
        if (check.isArray()) {
            return check.valueStream().anyMatch(one -> holds(one, values));
        }
        if (!check.isObject()) {
            return values.stream()
                    .anyMatch(value -> (check.isNumber() && value.isNumber())
                            ? check.doubleValue() == value.doubleValue()
                            : check.equals(value));
        }
        boolean isRange = Stream.of("gt", "gte", "lt", "lte").anyMatch(check::has);
        return (!check.has("exists")
                        || check.get("exists").booleanValue() == values.stream().anyMatch(value -> !value.isNull()))
                && (!check.has("not") || !holds(check.get("not"), values))
                && (!check.has("prefix")
                        || values.stream()
                                .anyMatch(value -> value.isTextual()
                                        && value.textValue()
                                                .startsWith(check.get("prefix").textValue())))
                && (!isRange
                        || values.stream().anyMatch(value -> value.isNumber() && isWithin(check, value.doubleValue())));
    }

    private static boolean isWithin(JsonNode range, double number) {
        return number > range.path("gt").asDouble(Double.NEGATIVE_INFINITY)
                && number >= range.path("gte").asDouble(Double.NEGATIVE_INFINITY)
                && number < range.path("lt").asDouble(Double.POSITIVE_INFINITY)
                && number <= range.path("lte").asDouble(Double.POSITIVE_INFINITY);
    }
}
