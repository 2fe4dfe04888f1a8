package dev.watchpost.run.internal.scan;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.Limits;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.RowTemplate;
import dev.watchpost.alert.internal.silence.SilenceRow;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.UnreadableRow;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.alerting.AlertFilter;
import dev.watchpost.run.internal.alerting.HourlyLimit;
import dev.watchpost.run.internal.episode.Sightings;
import dev.watchpost.run.internal.loop.Excerpts;
import dev.watchpost.run.internal.owed.AttemptRow;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.run.internal.session.Journal;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.WatchRows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs an agent's watch queries once. Rows stream, and those that need no look drop out in batches, before any cap. */
public final class WatchScan {
    public static final String KEY = "watch";

    private static final int BATCH = 500;

    /** A model is shown this many tool results' worth of rows. */
    private static final int RESULTS_SHOWN = 2;

    /** So many of a direct agent's rows stay in its transcript, for an operator to read. */
    private static final int ROWS_KEPT = 50;

    private static final int KEPT_ROW_CHARS = 2_000;

    /** Any more are held all the same, but come back after they are dismissed. */
    private static final int MAX_HELD_NOTED = 20_000;

    private final RunSession session;
    private final AgentDefinition agent;
    private final AlertFilter filter;
    private final RunDebts debts;
    private final HourlyLimit hourly;
    private final SkippedRows skipped;
    private final RowHistory history;
    private final Sightings sightings;
    private final List<Finding> rows = new ArrayList<>();
    private final List<AttemptRow> held = new ArrayList<>();

    private final Map<Findings.LeftOut, Integer> leftOut = new EnumMap<>(Findings.LeftOut.class);
    private long charsLeft;
    private @Nullable Integer roomInHour;
    private @Nullable Instant silencedUntil;

    public WatchScan(AlertFilter filter, RunDebts debts, HourlyLimit hourly) {
        this.session = filter.session();
        this.agent = filter.agent();
        this.filter = filter;
        this.debts = debts;
        this.hourly = hourly;
        this.sightings = new Sightings(filter);
        this.skipped = new SkippedRows(session, agent);
        this.history = new RowHistory(filter.alerting().storage(), session.run(), knowsRows(agent));
        this.charsLeft = (long) RESULTS_SHOWN * agent.limits().resultSize();
    }

    /** Whether a row can be declined or dismissed, and must be known again. */
    private static boolean knowsRows(AgentDefinition agent) {
        return agent.usesModel() || agent.limits().alertsPerHour().isPresent();
    }

    public ScanResult run(WatchSource source) {
        Optional<StepRow> stored = session.find(KEY);
        if (stored.isPresent()) {
            return new ScanResult(Findings.fromJson(stored.get().output()), List.of(), List.of());
        }
        Instant started = session.now();
        List<String> owedBefore = debts.replaceableWork();
        QueryRows queryRows = new QueryRows(
                source, session, filter.dependencies(), filter.alerting().storage());
        agent.watch().forEach(query -> scan(queryRows, query));

        sightings.finish(isFull(), history.sawNameless());
        Findings findings = new Findings(rows, leftOut, silencedUntil);
        session.note(Journal.Entry.of(KEY, Step.Kind.WATCH, findings.toJson(), started));
        List<RowHistory.Stuck> stuck = history.stuck();
        if (!stuck.isEmpty() || (history.sawNameless() && session.run().retryOf != null)) {
            debts.write(tx -> {
                stuck.forEach(one -> debts.park(tx, one.row(), one.why()));
                if (history.sawNameless()) {
                    debts.leaveRowsToNameless(tx);
                }
            });
        }
        if (!held.isEmpty()) {
            session.write(tx -> {
                debts.noteHeld(tx, held);
                return true;
            });
        } else if (!rows.isEmpty()) {
            session.change(tx -> {});
        }
        return new ScanResult(
                findings,
                skipped.entries(),
                owedBefore.stream().filter(id -> !history.leftToItsWork(id)).toList());
    }

    private void scan(QueryRows queryRows, WatchQuery query) {
        Map<String, JsonNode> batch = new LinkedHashMap<>();
        queryRows.stream(query, (subject, row) -> {
            batch.put(subject, row);
            if (batch.size() == BATCH) {
                sift(queryRows, query, batch);
            }
        });
        QueryRows.blaming(query, () -> sift(queryRows, query, batch));
    }

    private void sift(QueryRows queryRows, WatchQuery query, Map<String, JsonNode> batch) {
        if (batch.isEmpty()) {
            return;
        }
        session.timeLeft();
        Map<String, String> episodes = dropTaggedAndPending(query, batch.keySet());
        history.load(
                query.tag(),
                batch.keySet(),
                query.similar().isPresent()
                        || batch.values().stream()
                                .anyMatch(row -> UnreadableRow.problemOf(row).isPresent()));
        dropSilenced(query.tag(), batch.keySet());
        batch.forEach(
                (subject, row) -> rankAndConsider(queryRows, query, subject, row, episodes.getOrDefault(subject, ""))
                        .ifPresent(why -> count(why, 1)));
        batch.clear();
    }

    /** Gives what marks each row as being of its episode. */
    private Map<String, String> dropTaggedAndPending(WatchQuery query, Set<String> subjects) {
        String tag = query.tag();
        Set<String> tagged = filter.tagged(
                tag, subjects.stream().filter(subject -> !subject.isEmpty()).toList());
        Sightings.Batch seen = sightings.matched(query, subjects, tagged);
        tagged.removeAll(seen.rearmed());
        count(Findings.LeftOut.TAGGED, tagged.size());
        subjects.removeAll(tagged);
        if (session.run().subject != null) {
            tagged.forEach(
                    subject -> skipped.note(subject, tag, TrailEntry.Outcome.ALREADY_TAGGED, AlertFilter.TOLD_ALREADY));
        }
        seen.pending().removeAll(tagged);
        count(Findings.LeftOut.PENDING, seen.pending().size());
        subjects.removeAll(seen.pending());
        return seen.episodes();
    }

    private void dropSilenced(String tag, Set<String> subjects) {
        Map<String, SilenceRow> covered = filter.silenced(tag, subjects);
        count(Findings.LeftOut.SILENCED, covered.size());
        history.leaveToTheirWork(covered.keySet());
        skipped.dropSilenced(tag, covered, subjects);
        for (SilenceRow silence : covered.values()) {
            silencedUntil = Timekeeper.earlier(silence.until(), requireNonNullElse(silencedUntil, silence.until()));
        }
    }

    /** Once a row must wait, the rest are not ranked, so a backlog costs a run no more searches than it has room for. */
    private Optional<Findings.LeftOut> rankAndConsider(
            QueryRows queryRows, WatchQuery query, String subject, JsonNode row, String episode) {
        Optional<JsonNode> ranked = isFull() ? Optional.of(row) : queryRows.withSimilar(query, row);
        return ranked.isPresent()
                ? consider(query, subject, ranked.get(), episode)
                : Optional.of(Findings.LeftOut.NO_CANDIDATE);
    }

    /** Takes the row, or says why not. */
    private Optional<Findings.LeftOut> consider(WatchQuery query, String subject, JsonNode row, String episode) {
        Optional<String> problem = UnreadableRow.problemOf(row);
        if (problem.isPresent()) {
            return Optional.of(history.unreadable(query.tag(), subject, problem.get()));
        }
        JsonNode steady = query.similar().isPresent() ? WatchRows.withoutScores(row) : row;
        String fingerprint = knowsRows(agent) ? Text.sha256(session.run().version + " " + steady + episode) : "";
        if (history.isDismissed(subject, fingerprint)) {
            return Optional.of(Findings.LeftOut.DECLINED);
        }
        Optional<Findings.LeftOut> known =
                agent.usesModel() ? history.whyNot(query.tag(), subject, fingerprint) : Optional.empty();
        if (known.isPresent()) {
            return known;
        }
        if (rows.size() >= roomInHour()) {
            skipped.note(
                    subject, query.tag(), TrailEntry.Outcome.LIMIT_REACHED, "it waits for room in the agent's hour");
            if (held.size() < MAX_HELD_NOTED) {
                held.add(AttemptRow.first(subject, query.tag(), fingerprint, session.run(), List.of()));
            }
            return Optional.of(Findings.LeftOut.HELD);
        }
        if (take(query, subject, row, fingerprint)) {
            return Optional.empty();
        }
        skipped.note(subject, query.tag(), TrailEntry.Outcome.LIMIT_REACHED, "it waits for the next run");
        return Optional.of(Findings.LeftOut.WAITING);
    }

    /** Keeps the row if the run has room for it. Once one must wait so do the rest, which keeps the query's order. */
    private boolean take(WatchQuery query, String subject, JsonNode row, String fingerprint) {
        Limits limits = agent.limits();
        if (leftOut.containsKey(Findings.LeftOut.WAITING) || rows.size() >= limits.alerts()) {
            return false;
        }
        if (!agent.usesModel()) {
            ObjectNode alert = Json.object()
                    .put("title", RowTemplate.title(query, row))
                    .put("summary", RowTemplate.summary(query, row));
            JsonNode columns = rows.size() < ROWS_KEPT ? Excerpts.of(row, KEPT_ROW_CHARS) : null;
            return rows.add(new Finding(query.tag(), subject, alert, "", true, columns));
        }
        JsonNode shown = Excerpts.of(row, limits.resultSize());
        charsLeft -= shown.toString().length();
        // Each row may take a call to alert on, and some calls must be left for looking things up.
        if (!rows.isEmpty() && (charsLeft < 0 || rows.size() >= limits.toolCalls() / 2)) {
            return false;
        }
        return rows.add(new Finding(query.tag(), subject, shown, fingerprint, shown.equals(row)));
    }

    private boolean isFull() {
        return leftOut.containsKey(Findings.LeftOut.WAITING) || leftOut.containsKey(Findings.LeftOut.HELD);
    }

    /** Read when a row first needs it, which in most runs is never. */
    private int roomInHour() {
        if (roomInHour == null) {
            roomInHour = hourly.room();
        }
        return roomInHour;
    }

    private void count(Findings.LeftOut why, int more) {
        leftOut.merge(why, more, Integer::sum);
    }
}
