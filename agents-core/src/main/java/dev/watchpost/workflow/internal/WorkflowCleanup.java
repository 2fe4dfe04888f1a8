package dev.watchpost.workflow.internal;

import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.workflow.StepRun.Outcome;
import dev.watchpost.workflow.StepRun.Role;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowStep;
import java.util.Set;
import java.util.stream.Collectors;

/** What follows a workflow run's end: its steps are called off and, unless it succeeded, undone one at a time. */
record WorkflowCleanup(StepRuns runs, WorkflowDefinition workflow, Outbox outbox) {

    void begin() {
        RunRow parent = runs.parent();
        runs.timeline().open().ifPresent(entry -> {
            runs.timeline().close(entry, Outcome.CANCELLED, parent.detail, runs.now());
            if (entry.runId != null) {
                runs.queue()
                        .cancel(
                                runs.tx(),
                                parent.tenant,
                                entry.runId,
                                Ending.cancelled(RunReason.CANCELLED, "its workflow was cancelled"));
            }
        });
        runs.cancelWaiting();
        if (parent.status != RunStatus.SUCCEEDED) {
            undoNext();
        }
    }

    /** A compensation that fails is reported, and does not keep the others from running. */
    void stepEnded(RunRow child) {
        runs.timeline().open().filter(open -> child.id.equals(open.runId)).ifPresent(entry -> {
            WorkflowStep step = step(entry);
            boolean undone = child.status == RunStatus.SUCCEEDED;
            runs.timeline()
                    .close(
                            entry,
                            undone ? Outcome.SUCCEEDED : Outcome.FAILED,
                            undone ? "" : StepRuns.describe(child),
                            runs.now());
            if (StepRuns.deservesRetry(entry, step, child)) {
                undo(entry, entry.attempt + 1);
                return;
            }
            if (!undone) {
                outbox.tellOperator(
                        runs.tx(),
                        child.tenant,
                        workflow.slug(),
                        workflow.channel().orElse(null),
                        workflow.name() + ": step '" + step.name() + "' was not undone",
                        "Run " + child.id + " of " + child.agent + ": " + entry.detail);
            }
            undoNext();
        });
    }

    private void undoNext() {
        Set<String> tried = runs.timeline().entries().stream()
                .filter(entry -> entry.role == Role.COMPENSATION)
                .map(entry -> entry.step)
                .collect(Collectors.toSet());
        runs.timeline()
                .newestFirst()
                .filter(entry -> tookEffect(entry)
                        && !tried.contains(entry.step)
                        && step(entry).compensate().isPresent())
                .findFirst()
                .ifPresent(entry -> undo(entry, 1));
    }

    /** An agent that ran to its answer has made its tool calls, whatever became of the answer. */
    private static boolean tookEffect(TimelineRow entry) {
        return entry.role == Role.WORK
                && entry.artifactId != null
                && (entry.runId != null || entry.outcome == Outcome.SUCCEEDED);
    }

    private void undo(TimelineRow done, int attempt) {
        runs.start(
                runs.timeline().add(done.step, Role.COMPENSATION, done.round, attempt, runs.now()), step(done), false);
    }

    private WorkflowStep step(TimelineRow entry) {
        return new Routes(workflow.steps()).step(entry.step).orElseThrow();
    }
}
