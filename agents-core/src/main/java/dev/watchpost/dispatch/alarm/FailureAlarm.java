package dev.watchpost.dispatch.alarm;

import static java.util.Objects.requireNonNull;

import dev.watchpost.internal.Text;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.store.internal.Tx;

/** Tells the operators, once, of an agent that keeps failing, and again when it recovers. */
public record FailureAlarm(AgentNotices notices) {
    private static final int FAILURES_IN_A_ROW = 3;

    public void count(Tx tx, RunRow run) {
        FailureStreakTable table = tx.table(FailureStreakTable.class);
        // A retry that fails is the same failure over again, and a rejection is somebody's decision.
        if (run.status == RunStatus.FAILED
                && run.retryOf == null
                && run.reason != RunReason.REJECTED
                && table.addFailure(run.tenant, run.agent) == FAILURES_IN_A_ROW) {
            String latest =
                    "The latest, run " + run.id + ": " + Text.name(requireNonNull(run.reason)) + ", " + run.detail;
            notices.tell(tx, run.tenant, run.agent, "has failed " + FAILURES_IN_A_ROW + " runs in a row", latest);
        } else if (run.status == RunStatus.SUCCEEDED
                && provesRecovery(run)
                && table.clearFailures(run.tenant, run.agent) >= FAILURES_IN_A_ROW) {
            notices.tell(tx, run.tenant, run.agent, "is working again", "Run " + run.id + " succeeded.");
        }
    }

    /** Most runs of a watched agent find nothing and call no model, and would hide that every call to it fails. */
    private static boolean provesRecovery(RunRow run) {
        return run.reason != RunReason.NOTHING_NEW;
    }
}
