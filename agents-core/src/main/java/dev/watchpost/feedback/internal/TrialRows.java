package dev.watchpost.feedback.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.RowTemplate;
import dev.watchpost.backtest.eval.internal.Case;
import dev.watchpost.backtest.internal.Live;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.feedback.Rating;
import dev.watchpost.feedback.internal.RatedCase.Item;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.UnreadableRow;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.NamedSources;
import dev.watchpost.watch.internal.WatchRows;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The rows that a changed agent's watch queries have for one case. A query that has not changed gets the rows that were
 * frozen. Any other is run on today's data, with {@code :now} as it was for the case, so that a threshold on age means
 * what it meant then.
 */
final class TrialRows {
    private final Live live;
    private final RatedCase rated;
    private final Map<String, Map<String, JsonNode>> byTag = new LinkedHashMap<>();

    /** For each tag that was run today, the subjects for which the query that was rated still has a row. */
    private final Map<String, Set<String>> stillThere = new HashMap<>();

    private boolean usedToday;

    /** Throws whatever a query fails with. */
    TrialRows(Live live, RatedCase rated, AgentDefinition agent) {
        this.live = live;
        this.rated = rated;
        for (WatchQuery query : agent.watch()) {
            // A model may raise any tag on any row. A direct agent raises a row's own.
            if (agent.usesModel()
                    || rated.items().stream().anyMatch(item -> item.tag().equals(query.tag()))) {
                byTag.put(query.tag(), rowsOf(query, agent.usesModel()));
            }
        }
    }

    boolean usedToday() {
        return usedToday;
    }

    boolean isEmpty() {
        return byTag.values().stream().allMatch(Map::isEmpty);
    }

    boolean has(Item item) {
        return byTag.getOrDefault(item.tag(), Map.of()).containsKey(item.subject());
    }

    /** Whether neither query has a row for an alert today, so that its absence says nothing of the change. */
    boolean hasMovedOn(Item item) {
        Set<String> before = stillThere.get(item.tag());
        return item.rating() != Rating.MISSED && !has(item) && before != null && !before.contains(item.subject());
    }

    /** The case with these rows in place of its own. */
    JsonNode toCase() {
        ObjectNode json = rated.frozen().json().deepCopy();
        ObjectNode watch = json.putObject("watch");
        byTag.forEach((tag, rows) -> watch.putObject(tag).putArray("rows").addAll(rows.values()));
        return json;
    }

    private Map<String, JsonNode> rowsOf(WatchQuery query, boolean forModel) {
        Optional<WatchQuery> before = rated.query(query.tag());
        boolean same = before.map(Case::fingerprint).equals(Optional.of(Case.fingerprint(query)));
        Map<String, JsonNode> frozen = new LinkedHashMap<>();
        rated.frozen()
                .json()
                .path("watch")
                .path(query.tag())
                .path("rows")
                .forEach(row -> frozen.put(WatchRows.subjectOf(row), row));
        if (same && rated.hasTranscript()) {
            return forModel ? frozen : worded(query, frozen);
        }
        Set<String> subjects = rated.items().stream().map(Item::subject).collect(Collectors.toCollection(HashSet::new));
        subjects.addAll(forModel ? frozen.keySet() : Set.of());
        Map<String, JsonNode> rows = today(query, subjects);
        before.ifPresent(old -> stillThere.put(query.tag(), Set.copyOf((same ? rows : today(old, subjects)).keySet())));
        if (forModel) {
            return rows;
        }
        worded(query, rows);
        if (same) {
            // It raised them with this very query, whatever has become of the tickets.
            rated.items().stream()
                    .filter(item -> item.tag().equals(query.tag()) && item.rating() != Rating.MISSED)
                    .forEach(item -> rows.putIfAbsent(item.subject(), Json.object()));
        }
        return rows;
    }

    /** A title that names a column which the rows lack would fail every run of a direct agent. */
    private static Map<String, JsonNode> worded(WatchQuery query, Map<String, JsonNode> rows) {
        for (JsonNode row : rows.values()) {
            RowTemplate.title(query, row);
            RowTemplate.summary(query, row);
        }
        return rows;
    }

    private Map<String, JsonNode> today(WatchQuery query, Set<String> subjects) {
        usedToday = true;
        WatchSource data = NamedSources.choose(live.data().orElseThrow(), query.data());
        WatchRequest request = WatchRequest.of(
                        query.sql(), live.tenant(), rated.frozen().now())
                .withSubject(rated.frozen().subject().orElse(null));
        Map<String, JsonNode> rows = new LinkedHashMap<>();
        data.stream(request, row -> {
            String subject = WatchRows.subjectOf(row);
            if (subjects.contains(subject)) {
                UnreadableRow.problemOf(row).ifPresent(problem -> {
                    throw new WatchpostException("the row of " + subject + " cannot be read: " + problem);
                });
                rows.putIfAbsent(subject, Json.clean(row));
            }
            return rows.size() < subjects.size();
        });
        if (query.similar().isEmpty()) {
            return rows;
        }
        Map<String, JsonNode> ranked = new LinkedHashMap<>();
        rows.forEach(
                (subject, row) -> WatchRows.withSimilar(row, query.similar().get(), data, request)
                        .ifPresent(found -> ranked.put(subject, found)));
        return ranked;
    }
}
