package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.agent.Agent;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.run.Artifact;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.RunStatus;
import dev.watchpost.spend.Price;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.workflow.StepRun;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.Workflows;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class WorkflowTest extends WithCrews {
    private static final String REVIEWED = """
            steps:
              - {name: draft, agent: writer}
              - {name: audit, agent: critic, reviewer: true, on_failure: draft}
              - {name: post, output_kind: draft, destination: "#out"}
            """;
    private static final String UNDOABLE = """
            steps:
              - {name: a, agent: a, compensate: undo-a}
              - {name: b, agent: b, compensate: undo-b, retry: 1, retry_wait: 0}
              - {name: c, agent: c, compensate: undo-c, approval: true}
            """;

    private Run run(String yaml, Agent... agents) {
        test.start(builder -> builder.agents(agents).workflows(workflow(yaml)));
        return test.run(RunRequest.of("flow").withSubject(7));
    }

    @Test
    void eachStepIsARunThatSeesWhatCameBefore() {
        Run run = run(
                "steps: [{name: one, agent: a, output_kind: facts}, {name: two, agent: b}]",
                worker("a", assignment -> "{\"n\": 1, \"context_summary\": \"short\"}"),
                worker(
                        "b",
                        assignment -> "saw " + assignment.at("/context/facts/n")
                                + assignment.at("/context/context_summary").asText()));

        assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(run.output()).isEqualTo("saw 1short");
        List<StepRun> steps = progress(run).timeline();
        assertThat(steps).extracting(step -> step.context().size()).containsExactly(2, 3);
        assertThat(steps).extracting(step -> step.run().orElseThrow().parent()).containsOnly(Optional.of(run.id()));
        assertThat(test.runtime()
                        .artifacts()
                        .list(Query.all().run(steps.get(0).run().orElseThrow().id()))
                        .items())
                .extracting(Artifact::kind, Artifact::agent, Artifact::state)
                .containsExactly(tuple("facts", "a", Artifact.State.ACCEPTED));
        assertThatThrownBy(() -> test.runtime().tenant("other").workflows().run(run.id()))
                .isInstanceOf(NotFoundException.class);
    }

    @Test
    void theNextStepWaitsForTheOneBeforeAndARunKeepsItsVersion() {
        Run run =
                run("steps: [{name: one, agent: a, approval: true}, {name: two, agent: b}]", worker("a"), worker("b"));

        assertThat(test.runs())
                .extracting(Run::status)
                .containsExactly(RunStatus.BLOCKED_FOR_REVIEW, RunStatus.SUCCEEDED, RunStatus.BLOCKED_FOR_WORKFLOW);
        assertThat(pending().effect()).endsWith("workflow flow moves to step 'two'.");
        test.runtime().workflows().save(workflow("steps: [{name: other, agent: a}]"), 1, "ana");
        approve();

        assertThat(timeline(run)).containsExactly("one succeeded", "two succeeded");
        assertThat(test.runs()).extracting(Run::status).hasSize(3).containsOnly(RunStatus.SUCCEEDED);
        assertThat(timeline(test.run("flow"))).containsExactly("other succeeded");
    }

    @Test
    void whatDoesNotFitThePromptIsNamedAndCanBeReadInPages() {
        String report = "r".repeat(25_000) + "END";
        ScriptedModel model = ScriptedModel.of(call("workflow_context", Map.of("key", "big")))
                .then(turn -> call(
                        "workflow_context",
                        Map.of(
                                "key",
                                "big",
                                "offset",
                                Integer.parseInt(turn.lastAnswer().content().replaceAll("\\D", "")))))
                .then(say("done"));
        test.start(builder -> builder.model(model)
                .agents(worker("small"), worker("big", assignment -> report), agent("reader", ""))
                .workflows(workflow(
                        "steps: [{name: small, agent: small}, {name: big, agent: big}, {name: read, agent: reader}]")));

        assertThat(test.run("flow").output()).isEqualTo("done");

        assertThat(model.lastTurn().input())
                .contains("\"left_out\":[\"big\"]", "small 1")
                .hasSizeLessThan(1_000);
        assertThat(model.lastTurn().answersOf("workflow_context").stream()
                        .map(answer -> answer.content().replaceAll("…\\n.*", ""))
                        .collect(Collectors.joining()))
                .isEqualTo(report);
    }

    @Test
    void anAnswerThatMissesTheSchemaIsRetriedAfterTheWaitAndToldWhy() {
        Run run = run(
                "steps: [{name: one, agent: a, retry: 1, output_schema: {type: object, required: [count]}}]",
                worker(
                        "a",
                        assignment ->
                                assignment.path("last_attempt").asText().contains("count") ? "{\"count\": 1}" : "{}"));

        assertThat(timeline(run)).containsExactly("one failed", "one open");
        test.clock().advance(Duration.ofSeconds(30));

        assertThat(now(run).output()).isEqualTo("{\"count\":1}");
    }

    @Test
    void aFailureFollowsOnFailureAndTheStepThatWasNotReachedIsCalledOff() {
        Run run = run(
                """
                steps:
                  - {name: try, agent: a, on_failure: mend}
                  - {name: usual, agent: b, on_success: end}
                  - {name: mend, agent: c}
                """,
                broken("a"),
                worker("b"),
                worker("c", assignment -> assignment.at("/feedback/reasons").asText()));

        assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(run.output()).startsWith("agent_failed");
        assertThat(test.runs())
                .filteredOn(each -> each.agent().equals("b"))
                .extracting(Run::reason)
                .containsExactly(Optional.of(RunReason.NOT_REACHED));
    }

    @Test
    void aLoopGoesToAPersonAfterThreeRoundsWhoMayEditTheWorkAndLetItPass() {
        Run run = run(REVIEWED, worker("writer"), critic("revise"));

        assertThat(worked).hasSize(6);
        assertThat(pending().proposal().asText()).isEqualTo("writer 3");
        assertThat(pending().effect()).contains("moves to step 'post'", "too loud");
        approvals().approveWithEdits(pending().id(), "ana", "Mended by hand.");
        test.clock().runDue();

        assertThat(postedTo("#out")).containsExactly("Mended by hand.");
        assertThat(timeline(run)).endsWith("audit sent_back", "audit escalation succeeded", "post succeeded");
    }

    @Test
    void aPersonMayGrantAFailingLoopOneMoreRoundOrEndIt() {
        Run run = run("steps: [{name: try, agent: a, on_failure: try, max_rounds: 2}]", broken("a"));

        assertThat(pending().editable()).isFalse();
        approve();
        assertThat(worked).hasSize(3);
        reject("give up");

        assertThat(now(run).reason()).contains(RunReason.REJECTED);
        assertThat(now(run).detail()).isEqualTo("step 'try': rejected by ana: give up");
    }

    @Test
    void theStepAfterAnOverruledReviewerIsNotAskedToMendAnything() {
        Run run = run(
                """
                steps:
                  - {name: draft, agent: writer}
                  - {name: audit, agent: critic, reviewer: true, on_failure: draft, max_rounds: 1}
                  - {name: file, agent: clerk}
                """,
                worker("writer"),
                critic("revise"),
                worker("clerk", assignment -> "feedback: " + assignment.has("feedback")));

        approve();

        assertThat(now(run).output()).isEqualTo("feedback: false");
    }

    @Test
    void aReviewerCanFailTheWorkflow() {
        Run run = run(REVIEWED, worker("writer"), critic("fail"));

        assertThat(run.reason()).contains(RunReason.REJECTED);
        assertThat(run.detail()).isEqualTo("step 'audit': too loud");
        assertThat(postedTo("#out")).isEmpty();
    }

    @Test
    void rejectedWorkGoesBackWithTheReasonAndIsNotDelivered() {
        run(
                "steps: [{name: draft, agent: a, approval: true, on_failure: draft, destination: '#out'}]",
                worker(
                        "a",
                        assignment -> "v" + assignment.path("round")
                                + assignment.at("/feedback/reasons").asText()
                                + assignment.at("/context/rejected_work").asText()
                                + assignment.at("/context/draft").asText()));

        reject("shorter, not ");
        approve();

        assertThat(postedTo("#out")).containsExactly("v2rejected by ana: shorter, notv1");
    }

    @Test
    void aStepWithNoAgentKeepsToTheAutonomyOfTheAuthor() {
        run(
                "steps: [{name: draft, agent: a}, {name: post, output_kind: draft, destination: '#out'}]",
                inJava(agent("a", "autonomy: review_external"), context -> "text"));

        assertThat(postedTo("#out")).isEmpty();
        approve();

        assertThat(postedTo("#out")).containsExactly("text");
    }

    @Test
    void finishedStepsAreUndoneInReverseWhenALaterOneFails() {
        Run run = run(
                UNDOABLE, worker("a"), worker("b"), broken("c"), worker("undo-a"), broken("undo-b"), worker("undo-c"));

        assertThat(run.reason()).contains(RunReason.STEP_FAILED);
        assertThat(worked).containsExactly("a", "b", "c", "undo-b", "undo-b", "undo-a");
        assertThat(postedTitles()).containsExactly("flow: step 'b' was not undone");
    }

    @Test
    void cancellingWithdrawsTheApprovalAndUndoesTheSteps() {
        Run run = run(
                UNDOABLE, worker("a"), worker("b"), worker("c"), worker("undo-a"), worker("undo-b"), worker("undo-c"));
        String approval = pending().id();

        test.runtime().runs().cancel(run.id(), "ana");
        test.restart();
        test.clock().runDue();

        assertThat(worked).containsExactly("a", "b", "c", "undo-c", "undo-b", "undo-a");
        assertThatThrownBy(() -> approvals().approve(approval, "ben"))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("withdrawn");
    }

    @Test
    void cancellingStopsTheStepThatIsQueued() {
        Run run = run("steps: [{name: one, agent: a, retry: 1}, {name: two, agent: b}]", broken("a"), worker("b"));

        test.runtime().runs().cancel(run.id(), "ana");
        test.clock().advance(Duration.ofMinutes(5));

        assertThat(timeline(run)).containsExactly("one failed", "one cancelled");
        assertThat(worked).containsExactly("a");
        assertThat(test.runs()).allMatch(each -> each.status().isFinal());
    }

    @Test
    void anExpiredApprovalFailsTheWorkflowRatherThanGoRound() {
        Run run = run(
                "approval: {timeout: 1h}\nsteps: [{name: one, agent: a, approval: true, on_failure: one}]",
                worker("a"));

        test.clock().advance(Duration.ofHours(1));

        assertThat(now(run).reason()).contains(RunReason.APPROVAL_EXPIRED);
        assertThat(worked).hasSize(1);
    }

    @Test
    void aPausedAgentDoesNoStep() {
        test.start(builder -> builder.agents(worker("a")).workflows(workflow("steps: [{name: one, agent: a}]")));
        test.runtime().agents().pause("a");

        Run run = test.run("flow");

        assertThat(run.status()).isEqualTo(RunStatus.CANCELLED);
        assertThat(run.detail()).isEqualTo("a run of a was called off: the agent is paused");
        assertThat(worked).isEmpty();
    }

    @Test
    void deletingAWorkflowEmptiesItsQueueAndKeepsItsTimelines() {
        Run run = run("steps: [{name: one, agent: a, approval: true}]", worker("a"));

        test.runtime().workflows().delete("flow", "ana");

        assertThat(queue()).isEmpty();
        assertThat(timeline(run)).containsExactly("one cancelled");
    }

    @Test
    void erasingTheSubjectLeavesNothingOfItsWorkflow() {
        run(UNDOABLE, worker("a"), worker("b"), worker("c"), worker("undo-a"), worker("undo-b"), worker("undo-c"));

        test.runtime().erase(7);
        test.clock().advance(Duration.ofDays(4));

        assertThat(List.of("wp_runs", "wp_artifacts", "wp_approvals", "wp_workflow_steps", "wp_alerts"))
                .allSatisfy(table -> assertThat(place.count(table)).as(table).isZero());
    }

    @Test
    void oneSwitchStopsWorkflowsAndNotAgents() {
        String trigger = "triggers: [{event: ticket_updated, subject: ticket.id}]\n";
        test.start(builder -> builder.workflowsEnabled(false)
                .agents(worker("a"), inJava(agent("alone", trigger), context -> ""))
                .workflows(workflow(trigger + "steps: [{name: one, agent: a}]")));

        test.publish(updated(7));

        assertThat(test.runs()).extracting(Run::agent).containsExactly("alone");
        assertThat(trail(7)).contains(TrailEntry.Outcome.SWITCHED_OFF);
        assertThat(test.run("flow").status()).isEqualTo(RunStatus.CANCELLED);
    }

    @Test
    void aSpentBudgetHaltsTheWorkflowWithNoRetry() {
        ScriptedModel model = ScriptedModel.of();
        test.start(builder -> builder.model(model)
                .price(model.name(), Price.perMillion("3", "15"))
                .agents(agent("a", ""))
                .workflows(workflow(
                        "budget: {per_run: 0.001}\nsteps: [{name: one, agent: a, retry: 3, on_failure: one}]")));

        Run run = test.run("flow");

        assertThat(run.reason()).contains(RunReason.BUDGET_EXHAUSTED);
        assertThat(timeline(run)).containsExactly("one failed");
        assertThat(model.calls()).isZero();
    }

    @Test
    void unknownAgentsAndCallbacksAreRefusedAtBuildAndAtSave() {
        WorkflowDefinition wrong = workflow("steps: [{name: one, agent: writter, destination: 'callback:crm'}]");

        assertThatThrownBy(() ->
                        test.start(builder -> builder.agents(worker("writer")).workflows(wrong)))
                .hasMessageContainingAll("no agent 'writter'; did you mean 'writer'?", "no callback:crm");
        Workflows workflows =
                test.start(builder -> builder.agents(worker("writer"))).workflows();
        assertThatThrownBy(() -> workflows.save(wrong, 0, "ana")).hasMessageContaining("no agent 'writter'");
    }

    private Agent critic(String verdict) {
        return worker("critic", assignment -> "{\"verdict\": \"" + verdict + "\", \"reasons\": [\"too loud\"]}");
    }

    @Test
    void aStepWhoseAgentIsInShadowIsRefusedAndNotUndone() {
        Run run = run(
                UNDOABLE,
                worker("a"),
                inJava(agent("b", "status: shadow"), context -> "pretended"),
                worker("c"),
                worker("undo-a"),
                worker("undo-b"),
                worker("undo-c"));

        assertThat(run.status()).isEqualTo(RunStatus.FAILED);
        assertThat(run.detail())
                .isEqualTo("step 'b': misconfigured, b is in shadow, and a workflow runs only live agents");
        assertThat(worked).containsExactly("a", "undo-a");
    }
}
