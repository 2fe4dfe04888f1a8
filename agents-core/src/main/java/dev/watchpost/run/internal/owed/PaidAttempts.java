package dev.watchpost.run.internal.owed;

import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.internal.Text;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts what a run that came to nothing has paid for its rows. It reads the store, since the worker may be lost. */
public final class PaidAttempts {
    private PaidAttempts() {}

    static void chargeFailed(Tx tx, RunRow run, Setback ending, Instant now) {
        Setback setback = wasCutOffAfterGarbledReply(tx, run, ending) ? ending.withSpoiledReply() : ending;
        AttemptRow.Progress ifItPasses = setback.spoiled() ? AttemptRow.Progress.SPOILED : AttemptRow.Progress.INTACT;
        charge(tx, run, setback, setback.mayPassAnyTime() ? ifItPasses : AttemptRow.Progress.NONE, now);
    }

    /** The worker that would have ended the run for that reply was lost, or ran out of time. */
    private static boolean wasCutOffAfterGarbledReply(Tx tx, RunRow run, Setback ending) {
        return (ending.reason() == RunReason.KEEPS_CRASHING || ending.reason() == RunReason.TIME_LIMIT)
                && tx.table(RunTable.class).steps(run.tenant, run.id, 0).stream()
                        .anyMatch(step -> step.key().endsWith(StepRow.GARBLED));
    }

    /** For the rows that a finished conversation has left open, which get a new one. */
    public static void chargeFinished(Tx tx, RunRow run, Setback setback, Instant now) {
        charge(tx, run, setback, AttemptRow.Progress.NONE, now);
    }

    private static void charge(Tx tx, RunRow run, Setback setback, AttemptRow.Progress progress, Instant now) {
        AttemptTable table = tx.table(AttemptTable.class);
        List<AttemptRow> rows = table.ofRun(run.tenant, run.id);
        if (rows.isEmpty() || (run.modelCalls == 0 && !setback.spoiled())) {
            return;
        }

        // The conversation says that these were dealt with, so it must not be resumed should one of them come back.
        Set<List<Optional<String>>> asked = askedFor(tx, run);
        String problem = Text.name(setback.reason()) + ", " + setback.detail();
        table.save(
                run.tenant,
                run.agent,
                rows.stream()
                        .map(row -> row.charged(
                                asked.contains(List.of(
                                                Optional.of(row.subject()), Optional.of(run.agent + "/" + row.tag())))
                                        ? AttemptRow.Progress.NONE
                                        : progress,
                                problem))
                        .toList(),
                now);
    }

    /** The subject and whole tag of each alert that the run has asked for. */
    public static Set<List<Optional<String>>> askedFor(Tx tx, RunRow run) {
        Stream<List<Optional<String>>> raised = tx.table(AlertTable.class).ofRun(run.tenant, run.id).stream()
                .map(alert -> List.of(
                        alert.notification().subject(), alert.notification().tag()));
        Stream<List<Optional<String>>> refused = tx.table(TrailTable.class).ofRun(run.tenant, run.id).stream()
                .map(entry -> List.of(entry.subject(), entry.tag()));
        return Stream.concat(raised, refused).collect(Collectors.toSet());
    }
}
