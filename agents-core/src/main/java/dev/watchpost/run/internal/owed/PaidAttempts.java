package dev.watchpost.run.internal.owed;

import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.internal.Text;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.Setback;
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

    public static void charge(Tx tx, RunRow run, Setback setback, Instant now) {
        AttemptTable table = tx.table(AttemptTable.class);
        List<AttemptRow> rows = table.ofRun(run.tenant, run.id);
        if (rows.isEmpty() || (run.modelCalls == 0 && !setback.spoiled())) {
            return;
        }
        AttemptRow.Progress progress = !setback.mayPassAnyTime()
                ? AttemptRow.Progress.NONE
                : setback.spoiled() ? AttemptRow.Progress.SPOILED : AttemptRow.Progress.INTACT;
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

    private static Set<List<Optional<String>>> askedFor(Tx tx, RunRow run) {
        Stream<List<Optional<String>>> raised = tx.table(AlertTable.class).ofRun(run.tenant, run.id).stream()
                .map(alert -> List.of(
                        alert.notification().subject(), alert.notification().tag()));
        Stream<List<Optional<String>>> refused = tx.table(TrailTable.class).ofRun(run.tenant, run.id).stream()
                .map(entry -> List.of(entry.subject(), entry.tag()));
        return Stream.concat(raised, refused).collect(Collectors.toSet());
    }
}
