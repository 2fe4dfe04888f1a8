package dev.watchpost.operations.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.RowTemplate;
import dev.watchpost.internal.Batches;
import dev.watchpost.internal.UnreadableRow;
import dev.watchpost.run.internal.scan.QueryRows;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.WatchRows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One watch query, run as a scan would run it, and with nothing kept.
 *
 * @param problem why the query, its title or its summary cannot work; then nothing is counted
 * @param hasMore whether it returns more subjects than were counted
 * @param untagged how many of those the agent has not tagged. Silences, {@code for} and a model may drop some
 * @param unreadable how many rows are too large or have no subject
 * @param rows its first subjects
 */
public record QueryPreview(
        String tag,
        Optional<String> problem,
        int subjects,
        boolean hasMore,
        int untagged,
        int unreadable,
        List<Row> rows) {
    private static final int MAX_SHOWN = 20;
    private static final int MAX_COUNTED = 10_000;
    private static final int BATCH = 500;

    /** A row, with the query's title and summary filled from it. */
    public record Row(String subject, JsonNode values, String title, String summary, boolean isTagged) {}

    static QueryPreview failed(WatchQuery query, String problem) {
        return new QueryPreview(query.tag(), Optional.of(problem), 0, false, 0, 0, List.of());
    }

    /** @param taggedAmong gives those of some subjects that have the query's tag */
    static QueryPreview run(
            WatchSource source, WatchQuery query, WatchRequest scan, Function<List<String>, Set<String>> taggedAmong) {
        source.check(query.sql());
        query.similar().ifPresent(source::checkSimilar);
        Tally tally = new Tally();
        source.stream(scan, tally::add);
        if (tally.first.isEmpty()) {
            checkColumns(query, source.columns(scan));
        }

        List<String> subjects = List.copyOf(tally.subjects);
        Set<String> tagged = new HashSet<>();
        Batches.of(subjects, BATCH).forEach(batch -> tagged.addAll(taggedAmong.apply(batch)));
        List<Row> rows = new ArrayList<>();
        tally.first.forEach((subject, found) -> query.similar()
                .map(search -> WatchRows.withSimilar(found, search, source, scan))
                .orElse(Optional.of(found))
                .ifPresent(row -> rows.add(new Row(
                        subject,
                        row,
                        RowTemplate.title(query, row),
                        RowTemplate.summary(query, row),
                        tagged.contains(subject)))));
        return new QueryPreview(
                query.tag(),
                Optional.empty(),
                subjects.size(),
                tally.hasMore,
                (int) subjects.stream()
                        .filter(subject -> !tagged.contains(subject))
                        .count(),
                tally.unreadable,
                List.copyOf(rows));
    }

    /** A query with no rows today would otherwise fail on the day that it has one. */
    private static void checkColumns(WatchQuery query, List<String> columns) {
        if (!columns.isEmpty()) {
            RowTemplate.check(query, columns);
        }
    }

    private static final class Tally {
        final Set<String> subjects = new HashSet<>();
        final Map<String, JsonNode> first = new LinkedHashMap<>();
        int unreadable;
        boolean hasMore;

        boolean add(ObjectNode row) {
            if (subjects.size() + unreadable == MAX_COUNTED) {
                hasMore = true;
                return false;
            }
            Map.Entry<String, JsonNode> named = QueryRows.bySubject(row);
            if (UnreadableRow.problemOf(named.getValue()).isPresent()) {
                unreadable++;
            } else if (subjects.add(named.getKey()) && first.size() < MAX_SHOWN) {
                first.put(named.getKey(), named.getValue());
            }
            return true;
        }
    }
}
