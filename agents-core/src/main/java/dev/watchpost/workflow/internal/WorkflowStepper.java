package dev.watchpost.workflow.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.approval.ApprovalDesk;
import dev.watchpost.run.internal.approval.ApprovalRequest;
import dev.watchpost.run.internal.approval.ApprovalRow;
import dev.watchpost.run.internal.approval.ArtifactRow;
import dev.watchpost.run.internal.approval.ArtifactTable;
import dev.watchpost.run.internal.approval.ExpectedArtifact;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.Resumption;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.workflow.StepRun.Outcome;
import dev.watchpost.workflow.StepRun.Role;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowStep;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes one workflow run as far as it can go in one transaction: to a step's run, to a person, or to its end. */
final class WorkflowStepper {
    private final Tx tx;
    private final RunQueue queue;
    private final ApprovalDesk approvals;
    private final RunRow run;
    private final WorkflowDefinition workflow;
    private final Routes routes;
    private final Timeline timeline;
    private final StepRuns stepRuns;
    private final Instant now;

    /** Why the step that has just ended did not do its work, while no step has done any. */
    private @Nullable Setback failureToStart;

    WorkflowStepper(StepRuns stepRuns, WorkflowDefinition workflow, ApprovalDesk approvals) {
        this.tx = stepRuns.tx();
        this.queue = stepRuns.queue();
        this.approvals = approvals;
        this.run = stepRuns.parent();
        this.workflow = workflow;
        this.routes = new Routes(workflow.steps());
        this.timeline = stepRuns.timeline();
        this.stepRuns = stepRuns;
        this.now = stepRuns.now();
    }

    void begin() {
        Resumption.of(run)
                .ifPresentOrElse(this::resume, () -> enter(workflow.steps().get(0)));
    }

    private void resume(Resumption at) {
        Optional<WorkflowStep> step = routes.step(at.step())
                .filter(found -> (at.isCompensation() ? found.compensate() : found.agent()).isPresent());
        if (step.isEmpty()) {
            String detail = "step '" + at.step() + "' left work over, and the workflow now has no agent for it";
            leave(Ending.of(Setback.of(RunReason.MISCONFIGURED, detail, Setback.Outlook.NEEDS_PERSON)));
        } else if (at.alone()) {
            Role role = at.isCompensation() ? Role.COMPENSATION : Role.WORK;
            startRun(timeline.add(at.step(), role, 1, 1, now), step.get());
        } else {
            enter(step.get());
        }
    }

    void stepEnded(RunRow child, @Nullable Setback setback) {
        if (timeline.entries().stream()
                .allMatch(entry -> entry.runId != null
                        && entry.artifactId == null
                        && entry.step.equals(timeline.entries().get(0).step))) {
            failureToStart = setback;
        }
        Optional<TimelineRow> current = timeline.open().filter(open -> child.id.equals(open.runId));
        if (child.status == RunStatus.CANCELLED) {
            current.ifPresent(entry -> timeline.close(entry, Outcome.CANCELLED, child.detail, now));
            leave(Ending.cancelled(
                            requireNonNull(child.reason),
                            "a run of " + child.agent + " was called off: " + child.detail)
                    .owing(failureToStart));
            return;
        }
        TimelineRow entry = current.orElseThrow();
        WorkflowStep step = stepOf(entry);
        if (child.status == RunStatus.SUCCEEDED) {
            timeline.madeBy(child).ifPresentOrElse(artifact -> made(entry, step, artifact), () -> {
                timeline.close(entry, Outcome.SUCCEEDED, child.detail, now);
                leave(
                        stepRuns.isAlone()
                                ? Ending.succeeded(
                                        RunReason.COMPLETED, "step '" + step.name() + "' was done again alone", "")
                                : Ending.succeeded(
                                        RunReason.NOTHING_NEW, "step '" + step.name() + "' found nothing new", ""));
            });
            return;
        }
        timeline.close(entry, Outcome.FAILED, StepRuns.describe(child), now);
        if (child.reason == RunReason.BUDGET_EXHAUSTED) {
            fail(RunReason.BUDGET_EXHAUSTED, entry);
        } else if (stepRuns.isAlone()) {
            fail(RunReason.STEP_FAILED, entry);
        } else if (StepRuns.deservesRetry(entry, step, child)) {
            startRun(timeline.add(step.name(), Role.WORK, entry.round, entry.attempt + 1, now), step);
        } else {
            follow(entry, routes.afterFailure(step));
        }
    }

    void decided(ApprovalRow approval) {
        TimelineRow entry = timeline.open().orElseThrow();
        WorkflowStep step = stepOf(entry);
        boolean approved = approval.state() == Approval.State.APPROVED;
        timeline.close(entry, approved ? Outcome.SUCCEEDED : Outcome.REJECTED, approval.summary(), now);
        if (!approved && (entry.role == Role.ESCALATION || approval.state() == Approval.State.EXPIRED)) {
            fail(approval.refusal(), entry);
        } else if (entry.role == Role.ESCALATION) {
            go(entry, wayOutOfLoop(timeline.entries().get(entry.number - 2)));
        } else {
            follow(entry, approved ? routes.afterSuccess(step) : routes.afterFailure(step));
        }
    }

    private void startRun(TimelineRow entry, WorkflowStep step) {
        stepRuns.start(entry, step, routes.handsOnWorkOf(step));
    }

    private void enter(WorkflowStep step) {
        TimelineRow entry = timeline.add(step.name(), Role.WORK, timeline.rounds(step.name()) + 1, 1, now);
        if (step.agent().isPresent()) {
            startRun(entry, step);
            routes.step(routes.afterSuccess(step)).ifPresent(stepRuns::announce);
            return;
        }
        takeUp(entry, step.outputKind(), step.destination())
                .ifPresentOrElse(artifact -> offer(entry, step, artifact), () -> {
                    timeline.close(entry, Outcome.FAILED, "no step has made a " + step.outputKind(), now);
                    follow(entry, routes.afterFailure(step));
                });
    }

    /** Gives an entry its own copy of an earlier artifact, so that the timeline shows who changed what. */
    private Optional<ArtifactRow> takeUp(TimelineRow entry, String kind, Optional<String> destination) {
        Optional<ArtifactRow> copy = timeline.accepted()
                .filter(artifact -> artifact.kind().equals(kind))
                .findFirst()
                .map(artifact -> artifact.copyFor(run, destination, now));
        copy.ifPresent(artifact -> {
            tx.table(ArtifactTable.class).insert(artifact);
            entry.artifactId = artifact.id();
        });
        return copy;
    }

    private void made(TimelineRow entry, WorkflowStep step, ArtifactRow artifact) {
        entry.artifactId = artifact.id();
        Verdict verdict = step.isReviewer() ? Verdict.of(artifact.payload()) : new Verdict(Verdict.Finding.PASS, "");
        if (verdict.finding() == Verdict.Finding.PASS) {
            offer(entry, step, artifact);
            return;
        }
        approvals.publisher().accept(tx, artifact, artifact.payload());
        boolean revise = verdict.finding() == Verdict.Finding.REVISE;
        timeline.close(entry, revise ? Outcome.SENT_BACK : Outcome.REJECTED, verdict.reasons(), now);
        follow(entry, revise ? routes.afterFailure(step) : WorkflowStep.FAIL);
    }

    private void offer(TimelineRow entry, WorkflowStep step, ArtifactRow artifact) {
        String next = routes.afterSuccess(step);
        if (step.needsApproval() || artifact.needsReview()) {
            String title = workflow.name() + ": approve the " + artifact.label();
            String then = isCapped(entry, next) ? "asks whether to go round again" : move(next);
            String effect = "If approved, " + artifact.fate() + ", and workflow " + run.agent + " " + then + ".";
            ask(entry, ApprovalRequest.about(Approval.Kind.STEP, artifact, title, effect));
        } else {
            approvals.publisher().accept(tx, artifact, artifact.payload());
            timeline.close(entry, Outcome.SUCCEEDED, "", now);
            follow(entry, next);
        }
    }

    private void follow(TimelineRow from, String to) {
        if (isCapped(from, to)) {
            escalate(from, to);
        } else {
            go(from, to);
        }
    }

    private boolean isCapped(TimelineRow from, String to) {
        return routes.leadsBack(stepOf(from), to) && from.round >= stepOf(from).maxRounds();
    }

    private void go(TimelineRow from, String to) {
        switch (to) {
            case WorkflowStep.END -> {
                String output = timeline.accepted()
                        .findFirst()
                        .map(last -> ExpectedArtifact.text(last.payload()))
                        .orElse("");
                leave(Ending.succeeded(RunReason.COMPLETED, "", output));
            }
            case WorkflowStep.FAIL -> {
                boolean refused = from.outcome == Outcome.REJECTED || from.outcome == Outcome.SENT_BACK;
                fail(refused ? RunReason.REJECTED : RunReason.STEP_FAILED, from);
            }
            default -> {
                leave(Ending.setAside(RunStatus.RUNNING, "at step '" + to + "'"));
                enter(routes.step(to).orElseThrow());
            }
        }
    }

    private void escalate(TimelineRow from, String back) {
        TimelineRow entry = timeline.add(from.step, Role.ESCALATION, from.round, 1, now);
        String title = workflow.name() + ": step '" + from.step + "' has not settled after " + from.round
                + (from.round == 1 ? " round" : " rounds");
        String effect = "workflow " + run.agent + " " + move(wayOutOfLoop(from)) + ". If rejected, it fails.";
        String reasons = "Step '" + from.step + "' "
                + (from.detail.isEmpty() ? "leads back again." : "ended so: " + from.detail);
        Optional<ArtifactRow> disputed = from.outcome == Outcome.SENT_BACK
                ? takeUp(entry, routes.step(back).orElseThrow().outputKind(), Optional.empty())
                : Optional.empty();
        ask(
                entry,
                disputed.map(work -> ApprovalRequest.about(
                                Approval.Kind.STEP,
                                work,
                                title,
                                "If approved, " + work.fate() + ", and " + effect + "\n" + reasons))
                        .orElseGet(() -> new ApprovalRequest(
                                Approval.Kind.STEP,
                                requireNonNullElse(from.agent, run.agent),
                                title,
                                "If approved, " + effect,
                                TextNode.valueOf(reasons),
                                Optional.empty(),
                                Optional.empty(),
                                Optional.empty())));
    }

    /** A person who approves overrules a reviewer. In any other loop they grant one more round. */
    private String wayOutOfLoop(TimelineRow capped) {
        boolean onward = capped.outcome == Outcome.SENT_BACK || capped.outcome == Outcome.SUCCEEDED;
        return onward ? routes.afterSuccess(stepOf(capped)) : routes.afterFailure(stepOf(capped));
    }

    private static String move(String to) {
        return switch (to) {
            case WorkflowStep.END -> "finishes";
            case WorkflowStep.FAIL -> "ends as failed";
            default -> "moves to step '" + to + "'";
        };
    }

    private void ask(TimelineRow entry, ApprovalRequest request) {
        leave(Ending.setAside(RunStatus.BLOCKED_FOR_REVIEW, request.title()));
        entry.approvalId = approvals
                .ask(tx, run, request, workflow.approval(), workflow.channel())
                .id();
        timeline.save(entry);
    }

    /** A workflow that could not get past the step that it began at is owed. After that, its steps' own retries decide. */
    private void fail(RunReason reason, TimelineRow at) {
        leave(Ending.failed(
                        reason,
                        "step '" + at.step + "'" + (at.detail.isEmpty() ? " leads to 'fail'" : ": " + at.detail))
                .owing(failureToStart));
    }

    private void leave(Ending ending) {
        queue.leave(tx, run, ending);
    }

    private WorkflowStep stepOf(TimelineRow entry) {
        return routes.step(entry.step).orElseThrow();
    }
}
