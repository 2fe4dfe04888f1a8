package dev.watchpost.run.internal.scan;

import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.owed.AttemptRow;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.store.internal.Tx;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Stops work that would never reach the rows that wait. A row that is too long to be declined, that changes at every
 * look, or whose alert is refused comes back in the next attempt, where it takes the same room and is paid for again.
 */
final class RecurringRows {
    private static final int ATTEMPTS_COMPARED = 10;

    private RecurringRows() {}

    /** Why the work must be parked, if rows wait and each row that the run took has been dealt with three times. */
    static Optional<Setback> blocking(Tx tx, RunRow run, Findings findings) {
        if (run.retryOf == null || findings.rows().isEmpty()) {
            return Optional.empty();
        }
        List<List<String>> before = dealtWithBefore(tx.table(RunTable.class), run);
        boolean allRecur =
                keys(findings).allMatch(row -> Collections.frequency(before, row) + 1 >= AttemptRow.MAX_PAID);
        String detail = "the same rows have filled " + AttemptRow.MAX_PAID + " runs, and others wait behind them;"
                + " raise the agent's limits, or keep those rows out of its queries";
        return allRecur
                ? Optional.of(Setback.of(RunReason.PAID_ATTEMPT_LIMIT, detail, Setback.Outlook.NEEDS_PERSON))
                : Optional.empty();
    }

    /** A run that has left a row open says so in its detail, and that row has a count of its own. */
    private static List<List<String>> dealtWithBefore(RunTable runs, RunRow run) {
        List<String> attempts = runs.attemptsAt(run.tenant, List.of(run.work()));
        return attempts.stream()
                .skip(Math.max(0, attempts.size() - ATTEMPTS_COMPARED))
                .filter(id -> !id.equals(run.id))
                .flatMap(id -> runs.find(run.tenant, id).stream())
                .filter(earlier -> earlier.status == RunStatus.SUCCEEDED && earlier.detail.isEmpty())
                .flatMap(earlier -> runs.steps(run.tenant, earlier.id, 0).stream())
                .filter(step -> step.key().equals(WatchScan.KEY))
                .flatMap(step -> keys(Findings.fromJson(step.output())))
                .toList();
    }

    private static Stream<List<String>> keys(Findings findings) {
        return findings.rows().stream().map(row -> List.of(row.tag(), row.subject()));
    }
}
