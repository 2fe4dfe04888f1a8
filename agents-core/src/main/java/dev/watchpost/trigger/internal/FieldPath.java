package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A way into a payload, such as {@code ticket.tags}. It leads through every element of each array on the way. */
public record FieldPath(List<String> names) {
    static final FieldPath ROOT = new FieldPath(List.of());

    private static final int MAX_LENGTH = 200;
    private static final Pattern UNESCAPED_DOT = Pattern.compile("(?<!\\\\)\\.");
    private static final Pattern JSON_PATH = Pattern.compile("^\\$\\.|\\[[0-9*]*]");

    /** Reads a dotted path, in which a backslash before a dot keeps that dot within a name. */
    public static FieldPath parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw refused(text, "is longer than " + MAX_LENGTH + " characters");
        }
        if (JSON_PATH.matcher(text).find()) {
            throw refused(
                    text, "must be names and dots alone, such as issue.labels.name; it leads through arrays by itself");
        }
        // Jackson interns a payload's names, so these are then found without comparing their characters.
        List<String> names = Arrays.stream(UNESCAPED_DOT.split(text, -1))
                .map(name -> name.strip().replace("\\.", ".").intern())
                .toList();
        if (names.contains("")) {
            throw refused(text, "has an empty name; write a path such as ticket.id");
        }
        return new FieldPath(names);
    }

    private static InvalidInputException refused(String text, String reason) {
        return new InvalidInputException("path", Spelling.quote(text) + " " + reason);
    }

    FieldPath then(FieldPath rest) {
        FieldPath whole =
                new FieldPath(Stream.concat(names.stream(), rest.names.stream()).toList());
        if (whole.toString().length() > MAX_LENGTH) {
            throw refused(whole.toString(), "is longer than " + MAX_LENGTH + " characters");
        }
        return whole;
    }

    /** Everything that the path leads to, with arrays flattened. */
    public List<JsonNode> valuesIn(JsonNode payload) {
        List<JsonNode> values = new ArrayList<>();
        anyMatch(payload, value -> {
            values.add(value);
            return false;
        });
        return values;
    }

    boolean anyMatch(JsonNode payload, Predicate<JsonNode> test) {
        return anyMatch(payload, 0, test);
    }

    private boolean anyMatch(JsonNode node, int depth, Predicate<JsonNode> test) {
        if (node instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                if (anyMatch(array.get(i), depth, test)) {
                    return true;
                }
            }
            return false;
        }
        if (depth == names.size()) {
            return test.test(node);
        }
        JsonNode child = node.get(names.get(depth));
        return child != null && anyMatch(child, depth + 1, test);
    }

    @Override
    public String toString() {
        return names.stream().map(name -> name.replace(".", "\\.")).collect(Collectors.joining("."));
    }
}
