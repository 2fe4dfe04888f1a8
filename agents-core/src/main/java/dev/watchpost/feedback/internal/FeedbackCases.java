package dev.watchpost.feedback.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.backtest.eval.internal.CaseExtractor;
import dev.watchpost.backtest.internal.Live;
import dev.watchpost.feedback.RatedAlert;
import dev.watchpost.feedback.Rating;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.watch.internal.WatchRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes eval cases of feedback. The first rating of a run's alert copies what the model was shown, so that it outlives
 * the transcript. What a case expects is added when it is read, since people change their minds.
 */
public final class FeedbackCases {
    static final int NEWEST = 200;

    private FeedbackCases() {}

    /** An agent's ratings stay with its history when it is deleted. The tickets' text has no more use. */
    public static void agentChanged(Tx tx, String tenant, String slug, Roster before, Roster after) {
        if (before.target(slug).isPresent() && after.target(slug).isEmpty()) {
            tx.table(FeedbackTable.class).trimCases(tenant, slug, 0);
        }
    }

    static void freeze(Tx tx, FeedbackRow rated) {
        FeedbackTable table = tx.table(FeedbackTable.class);
        runOf(tx, rated)
                .filter(run -> run.source != RunSource.CHAT
                        && table.findCase(run.tenant, run.id).isEmpty())
                .ifPresent(run -> CaseExtractor.freeze(tx, run).ifPresent(frozen -> {
                    table.saveCase(run.tenant, run.agent, run.id, frozen, subjectsIn(frozen));
                    table.trimCases(run.tenant, run.agent, NEWEST);
                }));
    }

    /** Oldest first. */
    static List<JsonNode> of(Live live, String agent) {
        List<MemoryEntry> remembered = live.memory(agent);
        List<FeedbackRow> rows = new ArrayList<>(live.storage()
                .read(tx -> tx.table(FeedbackTable.class)
                        .list(live.tenant(), Query.all().agent(agent).limit(NEWEST)))
                .items());
        rows.removeIf(row -> row.rating() == Rating.DISPUTED);
        Collections.reverse(rows);
        Map<String, List<FeedbackRow>> byRun = rows.stream()
                .collect(Collectors.groupingBy(
                        row -> row.runId().orElse(row.id()), LinkedHashMap::new, Collectors.toList()));
        return byRun.values().stream()
                .map(rated -> live.storage().read(tx -> toCase(tx, rated)))
                .map(json -> CaseExtractor.withNotes(json, remembered))
                .toList();
    }

    private static ObjectNode toCase(Tx tx, List<FeedbackRow> rated) {
        FeedbackRow first = rated.get(0);
        ObjectNode json = first.runId()
                .flatMap(run -> tx.table(FeedbackTable.class).findCase(first.tenant(), run))
                .map(ObjectNode.class::cast)
                .orElseGet(() -> withoutRows(tx, first));
        // The agent may have been renamed since.
        json.put("agent", first.agent());
        expect(json, rated);
        tx.table(DefinitionTable.class)
                .version(first.tenant(), AgentTarget.KIND, first.agent(), first.version())
                .ifPresent(version -> json.set("queries", version.body().path("watch")));
        ArrayNode feedback = json.putArray("feedback");
        for (FeedbackRow row : rated) {
            ArrayNode reasons = feedback.addObject()
                    .put("subject", row.subject())
                    .put("tag", row.tag())
                    .put("rating", Text.name(row.rating()))
                    .put("title", row.title())
                    .putArray("reasons");
            row.votes().stream()
                    .map(RatedAlert.Vote::reason)
                    .filter(reason -> !reason.isEmpty())
                    .forEach(reasons::add);
        }
        return json;
    }

    /** For a direct agent, a ticket that no model saw, or a transcript that had gone before anybody rated it. */
    private static ObjectNode withoutRows(Tx tx, FeedbackRow row) {
        Optional<RunRow> run = runOf(tx, row);
        ObjectNode json = Json.object()
                .put("id", row.runId().orElse(row.id()))
                .put("agent", row.agent())
                .put("now", run.map(ran -> ran.asOf).orElse(row.at()).toString());
        run.map(ran -> ran.subject).ifPresent(subject -> json.put("subject", subject));
        return json;
    }

    /** Expects what people wanted. Whatever else the run saw or raised has no right answer, and counts neither way. */
    private static void expect(ObjectNode json, List<FeedbackRow> rated) {
        ObjectNode expect = json.withObjectProperty("expect");
        Set<JsonNode> unrated = new LinkedHashSet<>();
        expect.path("alerts").forEach(unrated::add);
        expect.path("ignore").forEach(unrated::add);
        json.path("watch")
                .properties()
                .forEach(query -> query.getValue()
                        .path("rows")
                        .forEach(row -> unrated.add(flag(WatchRows.subjectOf(row), query.getKey()))));
        ArrayNode wanted = expect.putArray("alerts");
        for (FeedbackRow row : rated) {
            unrated.remove(flag(row.subject(), row.tag()));
            if (row.rating() != Rating.NOT_USEFUL) {
                wanted.add(flag(row.subject(), row.tag()));
            }
        }
        expect.putArray("ignore").addAll(unrated);
    }

    private static Set<String> subjectsIn(JsonNode frozen) {
        Stream<JsonNode> rows = frozen.path("watch")
                .valueStream()
                .flatMap(query -> query.path("rows").valueStream());
        return rows.flatMap(row -> Stream.concat(
                        Stream.of(row), row.path(WatchRows.SIMILAR).valueStream()))
                .filter(row -> WatchRows.column(row, "subject").isPresent())
                .map(WatchRows::subjectOf)
                .collect(Collectors.toSet());
    }

    private static JsonNode flag(String subject, String tag) {
        return Json.object().put("subject", subject).put("tag", tag);
    }

    private static Optional<RunRow> runOf(Tx tx, FeedbackRow row) {
        return row.runId().flatMap(id -> tx.table(RunTable.class).find(row.tenant(), id));
    }
}
