package dev.watchpost.run.internal.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.Limits;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.RowTemplate;
import dev.watchpost.alert.internal.silence.SilenceRow;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.alerting.AlertFilter;
import dev.watchpost.run.internal.alerting.AlertingServices;
import dev.watchpost.run.internal.loop.Excerpts;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.run.internal.session.Journal;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunSignal;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs an agent's watch queries once. Rows stream, and tagged and declined ones drop out in batches, before any cap. */
public final class WatchScan {
    private static final String KEY = "watch";
    private static final int BATCH = 500;
    /** A model is shown this many tool results' worth of rows. */
    private static final int RESULTS_SHOWN = 2;

    private final Storage storage;
    private final RunSession session;
    private final AgentDefinition agent;
    private final AlertFilter filter;
    private final SkippedRows skipped;
    private final List<Finding> rows = new ArrayList<>();
    private long charsLeft;
    private int waiting;
    private int tagged;
    private int declined;
    private int underReview;
    private int silenced;
    private @Nullable Set<List<String>> rowsUnderReview;

    public WatchScan(AlertingServices alerting, RunSession session, AgentDefinition agent) {
        this.storage = alerting.storage();
        this.session = session;
        this.agent = agent;
        this.filter = new AlertFilter(alerting, session, agent);
        this.skipped = new SkippedRows(session, agent);
        this.charsLeft = (long) RESULTS_SHOWN * agent.limits().resultSize();
    }

    public ScanResult run(WatchSource source) {
        Optional<StepRow> stored = session.find(KEY);
        if (stored.isPresent()) {
            return new ScanResult(Findings.fromJson(stored.get().output()), List.of());
        }
        Instant started = session.now();
        agent.watch().forEach(query -> scan(source, query));
        Findings findings = new Findings(rows, waiting, tagged, declined, underReview, silenced);
        Journal.Entry entry = Journal.Entry.of(KEY, Step.Kind.WATCH, findings.toJson(), started);
        if (rows.isEmpty()) {
            session.note(entry);
        } else {
            session.record(entry);
        }
        return new ScanResult(findings, skipped.entries());
    }

    private void scan(WatchSource source, WatchQuery query) {
        Map<String, JsonNode> batch = new LinkedHashMap<>();
        stream(source, session, query, (subject, row) -> {
            batch.put(subject, row);
            if (batch.size() == BATCH) {
                sift(query, batch);
            }
        });
        blaming(query, () -> sift(query, batch));
    }

    /** Hands over the first row of each subject. */
    static void stream(
            WatchSource source, RunSession session, WatchQuery query, BiConsumer<String, JsonNode> receiver) {
        RunRow run = session.run();
        Set<String> seen = new HashSet<>();
        blaming(
                query,
                () -> source.stream(
                        WatchRequest.of(query.sql(), run.tenant, session.asOf()).withSubject(run.subject), row -> {
                            String subject = subjectOf(row);
                            if (seen.add(subject)) {
                                receiver.accept(subject, Json.clean(row));
                            }
                            return true;
                        }));
    }

    private static void blaming(WatchQuery query, Runnable work) {
        try {
            work.run();
        } catch (WatchpostException e) {
            RunSignal.letPass(e);
            throw new RunStopped(RunReason.WATCH_FAILED, "watch query '" + query.tag() + "': " + e.getMessage());
        }
    }

    public static String subjectOf(ObjectNode row) {
        for (Map.Entry<String, JsonNode> column : row.properties()) {
            if (column.getKey().equalsIgnoreCase("subject")) {
                return Subjects.of(column.getValue());
            }
        }
        throw new InvalidInputException("", "it must return a column named subject, as in SELECT id AS subject");
    }

    private void sift(WatchQuery query, Map<String, JsonNode> batch) {
        if (batch.isEmpty()) {
            return;
        }
        session.timeLeft();
        Set<String> alreadyTagged = filter.tagged(query.tag(), batch.keySet());
        tagged += alreadyTagged.size();
        batch.keySet().removeAll(alreadyTagged);
        if (session.run().subject != null) {
            alreadyTagged.forEach(subject ->
                    skipped.note(subject, query.tag(), TrailEntry.Outcome.ALREADY_TAGGED, AlertFilter.TOLD_ALREADY));
        }
        Map<String, SilenceRow> covered = filter.silenced(query.tag(), batch.keySet());
        silenced += covered.size();
        skipped.dropSilenced(query.tag(), covered, batch.keySet());
        Map<String, String> declines = agent.usesModel() && !batch.isEmpty()
                ? storage.read(
                        tx -> tx.table(DeclineTable.class).fingerprints(session.run(), query.tag(), batch.keySet()))
                : Map.of();
        batch.forEach((subject, row) -> {
            String fingerprint = agent.usesModel() ? Text.sha256(session.run().version + " " + row) : "";
            if (fingerprint.equals(declines.get(subject))) {
                declined++;
            } else if (agent.usesModel() && isUnderReview(query.tag(), subject, fingerprint)) {
                underReview++;
            } else if (!take(query, subject, row, fingerprint)) {
                waiting++;
                skipped.note(subject, query.tag(), TrailEntry.Outcome.LIMIT_REACHED, "it waits for the next run");
            }
        });
        batch.clear();
    }

    /** A run that waits for a person frees its series. Without this, each later event would pay to ask them again. */
    private boolean isUnderReview(String tag, String subject, String fingerprint) {
        if (rowsUnderReview == null) {
            rowsUnderReview =
                    storage
                            .read(tx -> tx.table(RunTable.class)
                                    .outputsUnderReview(session.run().tenant, agent.slug(), KEY))
                            .stream()
                            .flatMap(output -> Findings.fromJson(output).rows().stream())
                            .map(row -> List.of(row.tag(), row.subject(), row.fingerprint()))
                            .collect(Collectors.toSet());
        }
        return rowsUnderReview.contains(List.of(tag, subject, fingerprint))
                || rowsUnderReview.contains(List.of(tag, subject, ""));
    }

    /** Keeps the row if the run has room for it. Once one must wait so do the rest, which keeps the query's order. */
    private boolean take(WatchQuery query, String subject, JsonNode row, String fingerprint) {
        Limits limits = agent.limits();
        if (waiting > 0 || rows.size() >= limits.alerts()) {
            return false;
        }
        if (!agent.usesModel()) {
            ObjectNode alert = Json.object()
                    .put("title", RowTemplate.title(query, row))
                    .put("summary", RowTemplate.summary(query, row));
            return rows.add(new Finding(query.tag(), subject, alert, ""));
        }
        JsonNode shown = Excerpts.of(row, limits.resultSize());
        charsLeft -= shown.toString().length();
        // Each row may take a call to alert on, and some calls must be left for looking things up.
        if (!rows.isEmpty() && (charsLeft < 0 || rows.size() >= limits.toolCalls() / 2)) {
            return false;
        }
        return rows.add(new Finding(query.tag(), subject, shown, shown.equals(row) ? fingerprint : ""));
    }
}
