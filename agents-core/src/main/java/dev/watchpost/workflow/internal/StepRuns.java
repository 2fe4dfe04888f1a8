package dev.watchpost.workflow.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.OutputSpec;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.run.Artifact;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.approval.StepAssignment;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.Resumption;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.workflow.StepRun;
import dev.watchpost.workflow.WorkflowStep;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the agents' runs of one workflow run, and words what each is told. */
record StepRuns(Tx tx, RunQueue queue, RunRow parent, Timeline timeline, Instant now) {
    private static final String STEP = "step";

    /**
     * Queues the run for a new entry: the one that has been waiting for its step, or else a new one.
     *
     * @param handedOn whether another step approves or delivers what this one makes
     */
    void start(TimelineRow entry, WorkflowStep step, boolean handedOn) {
        boolean undoing = entry.role == StepRun.Role.COMPENSATION;
        Optional<RunRow> waiting =
                waiting().filter(run -> !undoing && isFor(run, step)).findFirst();
        RunRow run = waiting.orElseGet(() -> newRun(step, (undoing ? step.compensate() : step.agent()).orElseThrow()));
        run.input = Json.object()
                .<ObjectNode>setAll((ObjectNode) parent.input)
                .<ObjectNode>without(Resumption.KEY)
                .set(StepAssignment.KEY, undoing ? undoing(entry) : assignment(entry, step, handedOn));
        run.dueAt = entry.attempt > 1 ? now.plus(step.retryWait()) : now;
        if (entry.number == 1) {
            // So that it takes over from the first step of an earlier attempt at the workflow.
            run.workId = parent.work();
            run.retryOf = parent.retryOf;
            run.labels = Stream.of(parent.labels, run.labels)
                    .flatMap(labels -> labels.entrySet().stream())
                    .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        }
        entry.agent = run.agent;
        entry.runId = run.id;
        timeline.save(entry);
        if (waiting.isPresent()) {
            tx.table(RunTable.class).saveInput(run);
            queue.resume(tx, run, run.dueAt);
        } else {
            queue.enqueue(tx, run);
        }
    }

    /** Whether the workflow's run is only there for one step to finish what it left over. */
    boolean isAlone() {
        return Resumption.of(parent).filter(Resumption::alone).isPresent();
    }

    /** Shows the step that comes next as a run that waits for the one before it. */
    void announce(WorkflowStep next) {
        if (next.agent().isPresent() && waiting().noneMatch(run -> isFor(run, next))) {
            RunRow run = newRun(next, next.agent().get());
            run.status = RunStatus.BLOCKED_FOR_WORKFLOW;
            tx.table(RunTable.class).insert(List.of(run));
        }
    }

    void cancelWaiting() {
        Ending ending = Ending.cancelled(RunReason.NOT_REACHED, "the workflow ended before this step");
        waiting().forEach(run -> queue.cancel(tx, run.tenant, run.id, ending));
    }

    private Stream<RunRow> waiting() {
        Query query = Query.all().run(parent.id).state(RunStatus.BLOCKED_FOR_WORKFLOW);
        return tx.table(RunTable.class).list(parent.tenant, query).items().stream();
    }

    private static boolean isFor(RunRow run, WorkflowStep step) {
        return step.name().equals(run.labels.get(STEP));
    }

    private RunRow newRun(WorkflowStep step, String agent) {
        RunRow run = new RunRow(parent.tenant, Ids.next(now), AgentTarget.KIND, agent, RunSource.WORKFLOW, now);
        run.parentId = parent.id;
        run.workflow = parent.agent;
        run.subject = parent.subject;
        run.series = parent.subject;
        run.triggers = parent.triggers;
        run.asOf = parent.asOf;
        run.labels = Map.of(STEP, step.name());
        return run;
    }

    private ObjectNode assignment(TimelineRow entry, WorkflowStep step, boolean handedOn) {
        ObjectNode assignment = common(entry, step.task());
        setbackBefore(entry).ifPresent(cause -> {
            assignment.putObject("feedback").put("from_step", cause.step).put("reasons", cause.detail);
            timeline.artifact(cause)
                    .filter(work -> work.state() == Artifact.State.REJECTED)
                    .ifPresent(work -> assignment
                            .withObjectProperty(StepAssignment.CONTEXT)
                            .set("rejected_work", work.payload()));
        });
        if (isAlone()) {
            return assignment;
        }
        Optional<JsonNode> schema = step.isReviewer() ? Optional.of(Verdict.schema()) : step.outputSchema();
        new OutputSpec(Optional.of(step.outputKind()), schema, step.destination())
                .writeTo(assignment.withObjectProperty(StepAssignment.OUTPUT));
        return handedOn ? assignment.put(StepAssignment.HANDED_ON, true) : assignment;
    }

    /** The failure, verdict or rejection that led to this round, unless a person has overruled it. */
    private Optional<TimelineRow> setbackBefore(TimelineRow entry) {
        List<TimelineRow> earlier = timeline.newestFirst().skip(entry.attempt).toList();
        boolean escalated = !earlier.isEmpty() && earlier.get(0).role == StepRun.Role.ESCALATION;
        return earlier.stream()
                .skip(escalated ? 1 : 0)
                .findFirst()
                .filter(cause -> cause.outcome != StepRun.Outcome.SUCCEEDED)
                .filter(cause -> !(escalated && cause.outcome == StepRun.Outcome.SENT_BACK));
    }

    private ObjectNode undoing(TimelineRow entry) {
        return common(entry, "The workflow has stopped. Undo what step '" + entry.step + "' did.")
                .put(
                        StepAssignment.STOPPED_BECAUSE,
                        Resumption.of(parent).map(Resumption::stoppedBecause).orElse(parent.detail));
    }

    private ObjectNode common(TimelineRow entry, String task) {
        ObjectNode assignment = Json.object()
                .put("name", parent.agent)
                .put(StepAssignment.STEP, entry.step)
                .put("round", entry.round);
        if (!task.isEmpty()) {
            assignment.put("task", task);
        }
        if (entry.attempt > 1) {
            assignment.put("last_attempt", timeline.entries().get(entry.number - 2).detail);
        }
        assignment.putObject(StepAssignment.OUTPUT);
        return assignment.set(StepAssignment.CONTEXT, timeline.context());
    }

    /** Whether a run that failed should be tried again. */
    static boolean deservesRetry(TimelineRow entry, WorkflowStep step, RunRow run) {
        return run.status == RunStatus.FAILED && entry.attempt <= step.retry() && run.reason != RunReason.MISCONFIGURED;
    }

    static String describe(RunRow ended) {
        return Text.name(requireNonNull(ended.reason)) + (ended.detail.isEmpty() ? "" : ", " + ended.detail);
    }
}
