package dev.watchpost;

import dev.watchpost.dispatch.alarm.FailureAlarm;
import dev.watchpost.dispatch.event.Cooldowns;
import dev.watchpost.run.internal.approval.ApprovalDesk;
import dev.watchpost.run.internal.owed.OwedQueue;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.Listeners;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.workflow.internal.WorkflowEngine;

/**
 * All that follows a run's end, however it came about: in the transaction that ends the run, after the run's own row
 * and what its worker left to be written, and in this order.
 */
record RunEndStages(
        Cooldowns cooldowns,
        FailureAlarm failures,
        OwedQueue owed,
        Listeners listeners,
        ApprovalDesk approvals,
        WorkflowEngine workflows)
        implements RunQueue.EndStages {
    @Override
    public void follow(Tx tx, RunRow run, Ending ending) {
        cooldowns.start(tx, run);
        failures.count(tx, run);
        owed.runEnded(tx, run, ending);
        listeners.runEnded(tx, run);
        approvals.withdrawIfCancelled(tx, run);
        // Last, since it may end the workflow's run, whose stages must come after those of its step.
        workflows.moveOn(tx, run, ending);
    }
}
