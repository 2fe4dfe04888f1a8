package dev.watchpost.workbench.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.RowTemplate;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.UnreadableRow;
import dev.watchpost.run.internal.scan.QueryRows;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.WatchRows;
import dev.watchpost.workbench.Workbench;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** One watch query, run as a scan would run it, and with nothing kept. */
record QueryPreview(
        String tag,
        Optional<String> problem,
        int subjects,
        boolean hasMore,
        int untagged,
        int unreadable,
        List<Workbench.Row> rows)
        implements Workbench.Preview {
    private static final int MAX_SHOWN = 20;
    private static final int MAX_COUNTED = 10_000;
    private static final int BATCH = 500;

    private record Shown(String subject, JsonNode values, String title, String summary, boolean isTagged)
            implements Workbench.Row {}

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
        for (int from = 0; from < subjects.size(); from += BATCH) {
            tagged.addAll(taggedAmong.apply(subjects.subList(from, Math.min(subjects.size(), from + BATCH))));
        }
        List<Workbench.Row> rows = new ArrayList<>();
        tally.first.forEach((subject, found) -> query.similar()
                .map(search -> WatchRows.withSimilar(found, search, source, scan))
                .orElse(Optional.of(found))
                .ifPresent(row -> rows.add(new Shown(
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

    /** A query with no rows today would otherwise fail on the day that it has one. Each call throws for a missing column. */
    private static void checkColumns(WatchQuery query, List<String> columns) {
        if (!columns.isEmpty()) {
            ObjectNode row = Json.object();
            columns.forEach(row::putNull);
            query.similar().ifPresent(search -> row.putArray(WatchRows.SIMILAR));
            WatchRows.subjectColumn(row);
            RowTemplate.title(query, row);
            RowTemplate.summary(query, row);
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
