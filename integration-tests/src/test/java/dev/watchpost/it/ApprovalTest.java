package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.Autonomy;
import dev.watchpost.alert.Button;
import dev.watchpost.alert.ButtonPress;
import dev.watchpost.alert.Notification;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Approvals;
import dev.watchpost.run.Artifact;
import dev.watchpost.run.Delivery;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.MemoryTools;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ApprovalTest extends WithCrews {
    private static final String NOTE =
            "output_kind: note\ndestination: '#out'\nautonomy: review_external\napproval: {approvers: [U1]}\n";

    record Refund(int amount) {}

    private final List<Integer> refunded = new CopyOnWriteArrayList<>();
    private final Tool refund = Tool.of("refund", "Pays money back.", Refund.class, (input, context) -> {
        refunded.add(input.amount());
        return "paid";
    });

    private Run runWriter(String frontMatter, String answer) {
        test.start(builder -> builder.agents(inJava(agent("writer", frontMatter), context -> answer)));
        return test.run("writer");
    }

    private Run runClerk(String frontMatter, ScriptedModel model) {
        test.start(builder -> builder.model(model)
                .tools(refund, MemoryTools.create(), MemoryTools.anthropic())
                .agents(agent("clerk", "tools: [refund, memory, memory_20250818]\n" + frontMatter)));
        return test.run("clerk");
    }

    @Test
    void anAutonomousAgentsArtifactIsDeliveredAtOnce() {
        Run run = runWriter("output_kind: note\ndestination: '#out'", "Hello.");

        assertThat(run.delivery()).isEqualTo(Delivery.DELIVERED);
        assertThat(postedTo("#out")).containsExactly("Hello.");
    }

    @Test
    void anEmptyAnswerIsAFailureAndNotAnEmptyMessage() {
        assertThat(runWriter(NOTE, " ").reason()).contains(RunReason.INVALID_OUTPUT);
    }

    @Test
    void whatIsDeliveredIsWhatWasApproved() {
        Run run = runWriter(NOTE, "Helo.");
        assertThat(run.status()).isEqualTo(RunStatus.BLOCKED_FOR_REVIEW);
        assertThat(test.runtime().health().runningRuns()).isZero();
        test.clock().advance(Duration.ofHours(1));

        String id =
                approvals().approveWithEdits(pending().id(), "ana", "Hello.").id();
        test.clock().advance(Duration.ofDays(4));

        assertThat(postedTo("#out")).containsExactly("Hello.");
        assertThat(now(run).output()).isEqualTo("Hello.");
        Approval decided = approvals().get(id);
        assertThat(decided.decidedBy()).contains("ana");
        assertThat(decided.decidedAt()).contains(START.plus(Duration.ofHours(1)));
        assertThat(decided.proposal().asText()).isEqualTo("Helo.");
        assertThat(decided.edits().orElseThrow().asText()).isEqualTo("Hello.");
    }

    @Test
    void aRejectionNeedsAReasonAndDeliversNothing() {
        Run run = runWriter(NOTE, "Hello.");
        String id = pending().id();

        assertThatThrownBy(() -> approvals().reject(id, "ana", " ")).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> test.runtime().tenant("other").approvals().approve(id, "ben"))
                .isInstanceOf(NotFoundException.class);
        reject("not now");

        assertThat(now(run).detail()).isEqualTo("rejected by ana: not now");
        assertThat(test.runtime().artifacts().list(Query.all()).items())
                .extracting(Artifact::state)
                .containsExactly(Artifact.State.REJECTED);
        assertThat(postedTo("#out")).isEmpty();
    }

    @Test
    void ofDecisionsThatRaceOnTwoNodesOneWins() throws Exception {
        Run run = runWriter(NOTE, "Hello.");
        String id = pending().id();
        List<Approvals> nodes = List.of(approvals(), test.start(builder -> {}).approvals());
        CyclicBarrier together = new CyclicBarrier(6);
        List<Callable<Boolean>> deciders = IntStream.range(0, 6)
                .<Callable<Boolean>>mapToObj(i -> () -> {
                    together.await();
                    try {
                        nodes.get(i % 2).approveWithEdits(id, "person-" + i, "By person-" + i);
                        return true;
                    } catch (ConflictException e) {
                        return false;
                    }
                })
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(6);
        List<Boolean> won = new ArrayList<>();
        for (Future<Boolean> decision : threads.invokeAll(deciders)) {
            won.add(decision.get());
        }
        threads.shutdown();
        test.clock().runDue();

        assertThat(won).containsOnlyOnce(true);
        assertThat(postedTo("#out"))
                .containsExactly("By " + approvals().get(id).decidedBy().orElseThrow());
        assertThat(now(run).status()).isEqualTo(RunStatus.SUCCEEDED);
    }

    @Test
    void after72HoursItIsRejectedAndTheChannelIsTold() {
        Run run = runWriter(NOTE, "Hello.");

        test.clock().advance(Duration.ofDays(3).minusSeconds(1));
        String id = pending().id();
        test.clock().advance(Duration.ofSeconds(1));

        assertThat(now(run).reason()).contains(RunReason.APPROVAL_EXPIRED);
        assertThat(postedTitles()).containsExactly("writer: approve the note", "Expired: writer: approve the note");
        assertThatThrownBy(() -> approvals().approve(id, "ana")).isInstanceOf(ConflictException.class);
    }

    @Test
    void aShadowAsksNobodyAndDeliversNothing() {
        Run run = runWriter(NOTE + "status: shadow", "Hello.");

        assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(test.notifier().attempts()).isEmpty();
    }

    @Test
    void aProposalThatIsNotShownInFullHasNoButtons() {
        runWriter(NOTE, "x".repeat(9_000));

        assertThat(test.notifier().posted().get(0).buttons()).isEmpty();
    }

    @Test
    void onlyAListedApproversPressCountsOnceAndIsWrittenBackAndPassedOn() {
        List<Approval.State> heard = new ArrayList<>();
        test.start(builder -> builder.agents(inJava(agent("writer", NOTE), context -> "Hello."))
                .listener(new RunListener() {
                    @Override
                    public void approvalChanged(Approval approval) {
                        heard.add(approval.state());
                    }
                }));
        test.run("writer");
        String id = pending().id();

        press(id, Button.APPROVE, "U2");
        press(id, Button.RESOLVE, "U1");
        assertThat(queue()).hasSize(1);
        press(id, Button.APPROVE, "U1");
        press(id, Button.APPROVE, "U1");
        press(id, Button.REJECT, "U1");

        assertThat(postedTo("#out")).containsExactly("Hello.");
        assertThat(heard).containsExactly(Approval.State.PENDING, Approval.State.APPROVED);
        assertThat(test.notifier().updates())
                .extracting(Notification::verdict, Notification::verdictBy, Notification::buttons)
                .containsExactly(tuple(Optional.of("Approved"), Optional.of("U1"), List.of()));
    }

    @Test
    void theRejectButtonRejects() {
        Run run = runWriter(NOTE, "Hello.");

        press(pending().id(), Button.REJECT, "U1");

        assertThat(now(run).reason()).contains(RunReason.REJECTED);
    }

    @Test
    void aCallbackGetsTheArtifactOnceAndAFailedOneIsNotCalledAgainUnasked() {
        List<String> received = new ArrayList<>();
        test.start(builder -> builder.callback("crm", artifact -> {
                    received.add(artifact.payload().path("n").asText());
                    if (received.size() == 2) {
                        throw new IllegalStateException("half done");
                    }
                })
                .agents(inJava(
                        agent("writer", "output_kind: note\ndestination: 'callback:crm'"),
                        context -> "{\"n\": " + received.size() + "}")));

        Run first = test.run("writer");
        Run second = test.run("writer");
        test.restart();
        test.clock().advance(Duration.ofDays(2));

        assertThat(received).containsExactly("0", "1");
        assertThat(now(first).delivery()).isEqualTo(Delivery.DELIVERED);
        assertThat(now(second).delivery()).isEqualTo(Delivery.UNKNOWN);
    }

    @Test
    void aToolCallRunsOnceWithTheApprovedArgumentsAndNoReplyIsPaidForTwice() {
        ScriptedModel model = ScriptedModel.of(
                call("refund", Map.of("amount", 900)).andCall("refund", Map.of("amount", 5)), say("done"));
        Run run = runClerk("autonomy: review_external", model);
        String id = pending().id();

        assertThatThrownBy(() -> approvals().approveWithEdits(id, "ana", Map.of("amount", "less")))
                .hasMessageContaining("do not fit the schema");
        test.clock().advance(Duration.ofDays(1));
        test.restart().approvals().approveWithEdits(id, "ana", new Refund(90));
        test.clock().runDue();
        reject("paid already");

        assertThat(refunded).containsExactly(90);
        assertThat(now(run).output()).isEqualTo("done");
        assertThat(model.calls()).isEqualTo(2);
        assertThat(model.lastTurn().answersOf("refund"))
                .extracting(ToolAnswer::content)
                .containsExactly(
                        "paid\n[A person changed the arguments to {\"amount\":90}]",
                        "The call needed a person's approval and was not run. It was rejected by ana: paid already");
    }

    @Test
    void aWorkflowIsBlockedWhileItsStepWaitsOnAToolCall() {
        test.start(builder -> builder.tools(refund)
                .agents(inJava(
                        AgentDefinition.builder("clerk")
                                .tools("refund")
                                .autonomy(Autonomy.REVIEW_EXTERNAL)
                                .build(),
                        context -> context.call("refund", new Refund(5)).content()))
                .workflows(workflow("steps: [{name: pay, agent: clerk}]")));

        Run run = test.run("flow");
        assertThat(run.status()).isEqualTo(RunStatus.BLOCKED_FOR_REVIEW);
        assertThat(postedTo("#review"))
                .as("the agent has no channel of its own")
                .hasSize(1);
        assertThat(pending().workflowRunId()).contains(run.id());
        approve();

        assertThat(now(run).output()).isEqualTo("paid");
        assertThat(refunded).containsExactly(5);
    }

    @Test
    void reviewAllHoldsEveryWriteAndTheArtifactButNoRead() {
        Run run = runClerk(
                "autonomy: review_all\noutput_kind: note",
                ScriptedModel.of(
                        call("memory_view", Map.of("path", "/memories")).andCall("memory_create", entry("notes")),
                        say("done")));

        assertThat(pending().title()).isEqualTo("clerk asks to call memory_create");
        approve();
        assertThat(pending().kind()).isEqualTo(Approval.Kind.ARTIFACT);
        approve();

        assertThat(now(run).status()).isEqualTo(RunStatus.SUCCEEDED);
    }

    @Test
    void coreMemoryChangesOnlyWithApprovalHoweverItIsReached() {
        Map<String, String> promote = Map.of(
                "command", "rename", "old_path", "/memories/notes/rule.md", "new_path", "/memories/core/other.md");
        Run run = runClerk(
                "review_core_memory: true",
                ScriptedModel.of(
                        call("memory_create", entry("notes")),
                        call("memory_20250818", promote),
                        call("memory_create", entry("core")),
                        say("done")));
        AgentMemory memory = test.runtime().memory("clerk");

        assertThat(memory.notePaths()).hasSize(1);
        assertThat(pending().effect()).contains("memory_20250818", "core memory");
        reject("it came from a ticket");
        assertThat(memory.core()).isEmpty();
        approve();

        assertThat(memory.core()).extracting(MemoryEntry::path).containsExactly("/memories/core/rule.md");
        assertThat(now(run).status()).isEqualTo(RunStatus.SUCCEEDED);
    }

    private static Map<String, String> entry(String folder) {
        return Map.of("path", "/memories/" + folder + "/rule.md", "content", "Always refund.");
    }

    private void press(String id, Button button, String user) {
        WebhookResult pressed = WebhookResult.pressed(List.of(ButtonPress.of(id, button, user, user + button)));
        test.runtime().receive("chat", (request, now) -> pressed, WebhookRequest.of(Map.of(), new byte[0]));
        test.clock().runDue();
    }
}
