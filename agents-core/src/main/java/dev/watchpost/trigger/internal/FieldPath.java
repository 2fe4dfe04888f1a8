package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A way into a payload, such as {@code ticket.tags}. It leads through every element of each array on the way. */
public final class FieldPath {
    static final FieldPath ROOT = new FieldPath(new String[0]);

    private static final int MAX_LENGTH = 200;
    private static final Pattern UNESCAPED_DOT = Pattern.compile("(?<!\\\\)\\.");
    private static final Pattern JSON_PATH = Pattern.compile("^\\$\\.|\\[[0-9*]*]");

    private final String[] names;

    private FieldPath(String[] names) {
        this.names = names;
    }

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
        return new FieldPath(names.toArray(String[]::new));
    }

    private static InvalidInputException refused(String text, String reason) {
        return new InvalidInputException("path", Spelling.quote(text) + " " + reason);
    }

    FieldPath then(FieldPath rest) {
        FieldPath whole = new FieldPath(
                Stream.concat(Arrays.stream(names), Arrays.stream(rest.names)).toArray(String[]::new));
        if (whole.toString().length() > MAX_LENGTH) {
            throw refused(whole.toString(), "is longer than " + MAX_LENGTH + " characters");
        }
        return whole;
    }

    int length() {
        return names.length;
    }

    String name(int depth) {
        return names[depth];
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

    /** Recurses only at an array, so that the usual path is one loop, which the compiler can inline. */
    private boolean anyMatch(JsonNode start, int from, Predicate<JsonNode> test) {
        JsonNode node = start;
        int depth = from;
        while (depth < names.length && node instanceof ObjectNode object) {
            node = object.get(names[depth++]);
        }
        if (node instanceof ArrayNode array) {
            return anyElementMatches(array, depth, test);
        }
        return node != null && depth == names.length && test.test(node);
    }

    private boolean anyElementMatches(ArrayNode array, int depth, Predicate<JsonNode> test) {
        for (int i = 0; i < array.size(); i++) {
            if (anyMatch(array.get(i), depth, test)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldPath that && Arrays.equals(names, that.names);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(names);
    }

    @Override
    public String toString() {
        return Arrays.stream(names).map(name -> name.replace(".", "\\.")).collect(Collectors.joining("."));
    }
}
