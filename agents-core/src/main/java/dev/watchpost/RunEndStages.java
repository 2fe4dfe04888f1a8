package dev.watchpost;

import dev.watchpost.agent.internal.Target;
import dev.watchpost.dispatch.alarm.FailureAlarm;
import dev.watchpost.dispatch.event.Cooldowns;
import dev.watchpost.run.internal.approval.ApprovalDesk;
import dev.watchpost.run.internal.inbox.InboxWorker;
import dev.watchpost.run.internal.owed.OwedQueue;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.Listeners;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.workflow.internal.WorkflowEngine;
import java.util.List;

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
        implements RunQueue.EndStages, InboxWorker.EndStages {
    @Override
    public void follow(Tx tx, RunRow run, Ending ending) {
        cooldowns.start(tx, run);
        failures.count(tx, run);
        owed.runEnded(tx, run, ending);
        listeners.runEnded(tx, run);
        approvals.withdrawIfCancelled(tx, run);
        // Last, since it may end the workflow's run, whose stages must come after those of its step.
        Setback setback = ending.setback();
        workflows.moveOn(
                tx, run, setback == null || run.parentId == null ? null : owed.inViewOfVersion(tx, run, setback));
    }

    /** A run that the screen has ended has failed at nothing, asked for nothing and is no step. */
    @Override
    public void followScreened(Tx tx, RunRow run, Target agent) {
        cooldowns.start(tx, run, agent);
    }

    /** Nor has one that a pause has cancelled before it started. */
    @Override
    public void followUnstarted(Tx tx, String tenant, List<String> ids) {
        listeners.runsEnded(tx, tenant, ids);
    }
}
