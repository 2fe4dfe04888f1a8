package dev.watchpost.watch.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.watch.Similar;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The columns of a watch query's row that the library gives a meaning: {@code subject}, {@code text} and {@code similar}. */
public final class WatchRows {
    public static final String SIMILAR = "similar";

    private static final Pattern SUBJECT_PLACEHOLDER =
            Pattern.compile("\\{\\{\\s*+subject\\s++[^{}]++}}", Pattern.CASE_INSENSITIVE);

    private WatchRows() {}

    public static boolean narrowsToSubject(String sql) {
        return SUBJECT_PLACEHOLDER.matcher(sql).find();
    }

    /** Columns match in any letter case. */
    public static Optional<JsonNode> column(JsonNode row, String name) {
        for (Map.Entry<String, JsonNode> column : row.properties()) {
            if (column.getKey().equalsIgnoreCase(name)) {
                return Optional.of(column.getValue());
            }
        }
        return Optional.empty();
    }

    public static String subjectOf(JsonNode row) {
        return Subjects.of(subjectColumn(row));
    }

    public static JsonNode subjectColumn(JsonNode row) {
        return column(row, "subject")
                .orElseThrow(() -> new InvalidInputException(
                        "", "it must return a column named subject, as in SELECT id AS subject"));
    }

    /**
     * The row with the tickets that are most like it; empty if the search keeps none. Call it once the row's own query
     * has ended: a source runs only so many at once, and runs that each held one would wait for one another.
     */
    public static Optional<JsonNode> withSimilar(
            JsonNode row, Similar search, WatchSource source, WatchRequest origin) {
        JsonNode text = column(row, "text")
                .orElseThrow(() -> new InvalidInputException(
                        "", "with 'similar', it must return a column named text, as in SELECT body AS text"));
        if (column(row, SIMILAR).isPresent()) {
            throw new InvalidInputException("", "it returns a column named similar, which 'similar' adds; rename it");
        }
        List<ObjectNode> closest =
                source.findSimilar(search, text.isNull() ? "" : text.asText(), origin.withSubject(subjectOf(row)));
        if (closest.isEmpty()) {
            return Optional.empty();
        }
        ObjectNode ranked = row.deepCopy();
        ranked.putArray(SIMILAR).addAll(closest);
        return Optional.of(Json.clean(ranked));
    }

    /** A ranked row without its scores and their order, which drift as tickets arrive and so are no change to it. */
    public static JsonNode withoutScores(JsonNode ranked) {
        ObjectNode steady = ranked.deepCopy();
        List<JsonNode> candidates = steady.path(SIMILAR)
                .valueStream()
                .<JsonNode>map(candidate -> ((ObjectNode) candidate).without("score"))
                .sorted(Comparator.comparing(WatchRows::subjectOf))
                .toList();
        steady.putArray(SIMILAR).addAll(candidates);
        return steady;
    }
}
