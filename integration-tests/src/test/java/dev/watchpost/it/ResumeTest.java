package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.AlertResult;
import dev.watchpost.internal.Json;
import dev.watchpost.model.Message;
import dev.watchpost.run.Delivery;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.tool.Tool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A {@link Crash} stands for the death of a worker: nothing catches it, and the task comes round again. */
class ResumeTest extends OnBothDatabases {
    private static final class Crash extends Error {}

    record Input(String id) {}

    private final List<String> calls = new ArrayList<>();
    private int crashesLeft = 1;

    private Tool tool(Tool.Effect effect) {
        return Tool.of("act", "Acts.", Input.class, (input, context) -> {
                    calls.add(input.id() + " " + context.idempotencyKey());
                    if (input.id().equals("fatal") && crashesLeft-- > 0) {
                        throw new Crash();
                    }
                    return "done " + input.id();
                })
                .withEffect(effect);
    }

    private static ScriptedReply twoCalls() {
        return call("act", Map.of("id", "first")).andCall("act", Map.of("id", "fatal"));
    }

    private String crash(String agent) {
        String id = test.runtime().run(agent);
        assertThatThrownBy(test.clock()::runDue).isInstanceOf(Crash.class);
        return id;
    }

    private Run resume(String id) {
        test.clock().advance(Duration.ofMinutes(1));
        return test.runtime().runs().get(id);
    }

    @Test
    void aResumedRunPaysForNoStoredReplyAndRepeatsOnlyTheCallThatWasCutOff() {
        JsonNode signature = Json.object().put("signature", "opaque");
        ScriptedModel model = ScriptedModel.of(twoCalls().withProviderData(signature), say("done"));
        test.start(builder ->
                builder.model(model).tools(tool(Tool.Effect.IDEMPOTENT)).agents(agent("worker", "tools: [act]")));
        String id = crash("worker");
        test.runtime().memory("worker").create("op", "/memories/core/new.md", "Written meanwhile.");

        test.restart(builder ->
                builder.model(model).tools(tool(Tool.Effect.IDEMPOTENT)).agents(agent("worker", "tools: []")));
        Run run = resume(id);

        assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(run.version()).isEqualTo(1);
        assertThat(model.calls()).isEqualTo(2);
        assertThat(calls).hasSize(3);
        assertThat(calls.get(2)).isEqualTo(calls.get(1)).startsWith("fatal " + id);
        assertThat(model.lastTurn().system()).isEqualTo(model.requests().get(0).systemText());
        assertThat(((Message.Assistant) model.lastTurn().request().messages().get(1)).providerData())
                .isEqualTo(signature);
    }

    @Test
    void anIrreversibleCallThatWasCutOffIsNotRepeatedAndTheModelIsTold() {
        ScriptedModel model = ScriptedModel.of(twoCalls(), say("done"));
        test.start(builder ->
                builder.model(model).tools(tool(Tool.Effect.IRREVERSIBLE)).agents(agent("worker", "tools: [act]")));

        resume(crash("worker"));

        assertThat(calls).hasSize(2);
        assertThat(model.lastTurn().lastAnswer().content()).contains("outcome is unknown");
    }

    @Test
    void anAgentInJavaStartsAgainAndNeitherActsNorAlertsTwice() {
        test.start(builder -> builder.tools(tool(Tool.Effect.IDEMPOTENT))
                .agents(inJava(agent("worker", "tools: [act]"), context -> {
                    String first = context.call("act", new Input("first")).content();
                    AlertResult alert = context.alerts().alert("7", "urgent", "Ticket 7", "");
                    context.alerts().post("#digests", "The digest", "digest");
                    context.call("act", new Input("fatal"));
                    return first + ", " + alert.outcome();
                })));

        Run run = resume(crash("worker"));

        assertThat(run.output()).isEqualTo("done first, POSTED");
        assertThat(calls).filteredOn(call -> call.startsWith("first")).hasSize(1);
        assertThat(test.notifier().attempts()).hasSize(2);
    }

    @Test
    void aRunThatKeepsKillingItsWorkerIsStopped() {
        crashesLeft = Integer.MAX_VALUE;
        test.start(builder -> builder.model(ScriptedModel.of(twoCalls()))
                .tools(tool(Tool.Effect.NONE))
                .agents(agent("worker", "tools: [act]")));
        String id = crash("worker");

        for (int takeover = 0; takeover < 4; takeover++) {
            assertThatThrownBy(() -> resume(id)).isInstanceOf(Crash.class);
        }

        assertThat(resume(id).reason()).contains(RunReason.KEEPS_CRASHING);
    }

    @Test
    void aCrashBetweenTheSendAndItsRecordIsLookedUpNotSentAgain() {
        RecordingNotifier posted = test.notifier();
        Tickets tickets = new Tickets(folder).urgent(1);
        AgentDefinition watcher = agent("watcher", "model: none\n" + Tickets.WATCH);
        test.start(builder -> builder.data(tickets.data()).agents(watcher).notifier(message -> {
            posted.send(message);
            throw new Crash();
        }));
        String id = crash("watcher");

        test.restart(builder -> builder.data(tickets.data()).agents(watcher));

        assertThat(resume(id).delivery()).isEqualTo(Delivery.DELIVERED);
        assertThat(posted.attempts()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"cancel, CANCELLED", "pause, PAUSED"})
    void cancelAndPauseReachARunOnAnotherNodeBeforeItsNextStep(String action, RunReason reason) {
        AgentDefinition worker = agent("worker", "tools: [act]");
        ScriptedModel model = ScriptedModel.reacting(turn -> {
            if (action.equals("cancel")) {
                test.runtime().runs().cancel(test.runs().get(0).id(), "on-call");
            } else {
                test.runtime().agents().pause("worker");
            }
            return twoCalls();
        });
        test.start(builder -> builder.model(model).tools(tool(Tool.Effect.NONE)).agents(worker));
        test.on(place.store()).start(builder -> builder.workers(0));

        Run run = test.run("worker");

        assertThat(run.status()).isEqualTo(RunStatus.CANCELLED);
        assertThat(run.reason()).contains(reason);
        assertThat(calls).isEmpty();
        assertThat(test.runtime().runs().cancel(run.id(), "on-call")).isFalse();
    }
}
