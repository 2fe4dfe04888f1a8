package dev.watchpost.workflow.internal;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.approval.ApprovalDesk;
import dev.watchpost.run.internal.approval.ApprovalRow;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.Resumption;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.Runner;
import dev.watchpost.store.internal.Tx;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/**
 * Drives workflows. A workflow's run has a worker only to begin. From then on it moves within the transactions of others:
 * the one that ends a step's run also queues the next, and the one that stores a decision also acts on it. So there is no
 * moment between two steps at which a crash could lose or repeat one, and nothing is kept in memory.
 *
 * @param switchedOn whether the host lets workflows start
 */
public record WorkflowEngine(
        InstantSource clock, Catalog catalog, RunQueue queue, ApprovalDesk approvals, Outbox outbox, boolean switchedOn)
        implements Runner.Executor, ApprovalDesk.Observer {

    /** Whether the switch lets triggers wake this. */
    public boolean allows(Target target) {
        return switchedOn || !(target instanceof WorkflowTarget);
    }

    @Override
    public Ending execute(RunSession session) {
        RunRow run = session.run();
        if (run.parentId != null) {
            return Ending.failed(RunReason.MISCONFIGURED, run.agent + " is now a workflow, and a step needs an agent");
        }
        if (!switchedOn) {
            return Ending.cancelled(RunReason.PAUSED, "the host has switched workflows off");
        }
        String first = Resumption.of(run)
                .map(Resumption::step)
                .orElse(((WorkflowTarget) session.target())
                        .definition()
                        .steps()
                        .get(0)
                        .name());
        return Ending.setAside(RunStatus.RUNNING, "at step '" + first + "'")
                .and(tx -> stepper(tx, lock(tx, run.tenant, run.id)).begin());
    }

    /** Takes a workflow on from the end of one of its steps, or cleans up after its own end. */
    public void moveOn(Tx tx, RunRow run, @Nullable Setback ofStep) {
        if (run.parentId != null) {
            RunRow parent = lock(tx, run.tenant, run.parentId);
            if (parent.status.isFinal()) {
                cleanup(tx, parent).stepEnded(run);
            } else {
                stepper(tx, parent).stepEnded(run, ofStep);
            }
        } else if (run.kind.equals(WorkflowTarget.KIND) && run.startedAt != null) {
            cleanup(tx, run).begin();
        }
    }

    @Override
    public void changed(Tx tx, ApprovalRow approval) {
        boolean pending = approval.state() == Approval.State.PENDING;
        approval.workflowRunId()
                .map(id -> lock(tx, approval.tenant(), id))
                .filter(run -> !run.status.isFinal() && approval.state() != Approval.State.WITHDRAWN)
                .ifPresent(run -> {
                    if (approval.kind() == Approval.Kind.TOOL_CALL) {
                        RunStatus likeItsStep = pending ? RunStatus.BLOCKED_FOR_REVIEW : RunStatus.RUNNING;
                        queue.leave(tx, run, Ending.setAside(likeItsStep, run.detail));
                    } else if (!pending) {
                        stepper(tx, run).decided(approval);
                    }
                });
    }

    private WorkflowStepper stepper(Tx tx, RunRow run) {
        return new WorkflowStepper(stepRuns(tx, run), WorkflowTarget.of(tx, catalog, run), approvals);
    }

    private WorkflowCleanup cleanup(Tx tx, RunRow run) {
        return new WorkflowCleanup(stepRuns(tx, run), WorkflowTarget.of(tx, catalog, run), outbox);
    }

    private StepRuns stepRuns(Tx tx, RunRow run) {
        return new StepRuns(tx, queue, run, new Timeline(tx, run), clock.instant());
    }

    private RunRow lock(Tx tx, String tenant, String id) {
        return queue.lock(tx, tenant, id).orElseThrow();
    }
}
