package dev.watchpost.run.internal.scan;

import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.owed.AttemptRow;
import dev.watchpost.run.internal.owed.AttemptTable;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.store.internal.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Lets one run at a time put a row to the model. A scan and an event's run may find the same row together. The ledger
 * would let only one of them alert, but both would pay, and both would call the tools with side effects.
 */
public final class RowClaims {
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(30);

    private RowClaims() {}

    /** Whether another run is at work on the row. A workflow's step does not give way, since its result is its own. */
    static boolean isBusy(Tx tx, RunRow run, AttemptRow attempt) {
        return run.parentId == null
                && !attempt.runId().equals(run.id)
                && tx.table(RunTable.class)
                        .find(run.tenant, attempt.runId())
                        .filter(other -> other.status == RunStatus.RUNNING || other.status == RunStatus.QUEUED)
                        .isPresent();
    }

    static Setback givingWay(Instant now) {
        return Setback.until(now.plus(LOOK_AGAIN), RunReason.PUT_OFF, "another run has taken one of its rows");
    }

    /**
     * Checks, in the transaction that takes the rows, that no other run has had one since this run's queries.
     *
     * @param asRead the attempts on these subjects that the run has gone by
     * @throws RunStopped to put the run off if one has
     */
    public static void requireFree(Tx tx, RunSession session, List<Finding> rows, List<AttemptRow> asRead) {
        RunRow run = session.run();
        Optional<Instant> queried = session.find(WatchScan.KEY).map(StepRow::startedAt);
        if (rows.isEmpty() || queried.isEmpty() || run.parentId != null) {
            return;
        }
        tx.lock("rows", run.tenant, run.agent);
        // In this order, so that a run which ends meanwhile is seen by one check or the next.
        Set<AttemptRow> before = ofRows(asRead, rows);
        List<String> subjects = rows.stream().map(Finding::subject).toList();
        if (before.stream().anyMatch(attempt -> isBusy(tx, run, attempt))
                || !before.equals(ofRows(tx.table(AttemptTable.class).find(run.tenant, run.agent, subjects), rows))
                || rows.stream().collect(Collectors.groupingBy(Finding::tag)).entrySet().stream()
                        .anyMatch(ofTag -> haveOutcome(tx, run, ofTag.getKey(), ofTag.getValue(), queried.get()))) {
            throw new RunStopped(givingWay(session.now()));
        }
    }

    private static Set<AttemptRow> ofRows(List<AttemptRow> attempts, List<Finding> rows) {
        Set<List<String>> keys =
                rows.stream().map(row -> List.of(row.subject(), row.tag())).collect(Collectors.toSet());
        return attempts.stream()
                .filter(attempt -> keys.contains(List.of(attempt.subject(), attempt.tag())))
                .collect(Collectors.toSet());
    }

    private static boolean haveOutcome(Tx tx, RunRow run, String tag, List<Finding> rows, Instant since) {
        List<String> subjects = rows.stream().map(Finding::subject).toList();
        Map<String, String> declined = tx.table(DeclineTable.class).fingerprints(run, tag, subjects);
        return rows.stream().anyMatch(row -> row.fingerprint().equals(declined.get(row.subject())))
                || tx.table(AlertTable.class).raisedAfter(run.tenant, subjects, since).stream()
                        .anyMatch(alert -> alert.notification().tag().equals(Optional.of(run.agent + "/" + tag))
                                && !run.id.equals(alert.message().runId()));
    }
}
