package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.alert.Notification;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.Step;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.AlertTools;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShadowTest extends OnBothDatabases {
    record Refund(int ticket) {}

    private static final String NOTE = AgentMemory.CORE + "lesson.md";

    private final List<String> performed = new ArrayList<>();

    private Tool tool(String name, Tool.Effect effect) {
        return Tool.of(name, "Does something.", Refund.class, (input, context) -> performed.add(name))
                .withEffect(effect);
    }

    private void goLive(String slug) {
        AgentVersion current = test.runtime().agents().get(slug);
        test.runtime()
                .agents()
                .save(
                        current.definition().toBuilder()
                                .status(AgentStatus.ACTIVE)
                                .build(),
                        current.version(),
                        "operator");
    }

    @Test
    void toolsThatReachOutsideAreRecordedAndNotPerformed() {
        Map<String, Integer> input = Map.of("ticket", 7);
        ScriptedModel model = ScriptedModel.reacting(turn -> turn.index() > 0
                ? say("Done.")
                : call("look", input)
                        .andCall("refund", input)
                        .andCall("label", input)
                        .andCall("slack-send-leads", Map.of("text", "A digest")));
        test.start(builder -> builder.model(model)
                .tools(
                        tool("look", Tool.Effect.NONE),
                        tool("refund", Tool.Effect.IRREVERSIBLE),
                        tool("label", Tool.Effect.IDEMPOTENT),
                        AlertTools.channels("#leads"))
                .agents(agent("clerk", "status: shadow\ntools: [look, refund, label, slack-send-leads]")));

        Run run = test.run("clerk");

        assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(performed).containsExactly("look");
        assertThat(test.notifier().attempts()).isEmpty();
        assertThat(test.runtime().runs().steps(run.id()))
                .filteredOn(step -> step.output().asText().startsWith("Recorded and not performed"))
                .extracting(Step::name, step -> step.input().path("ticket").asInt())
                .containsExactly(tuple("refund", 7), tuple("label", 7));

        goLive("clerk");
        test.run("clerk");

        assertThat(performed).containsExactly("look", "look", "refund", "label");
        assertThat(test.notifier().posted()).extracting(Notification::body).containsExactly("A digest");
    }

    @Test
    void memoryIsKeptApartInBothDirections() {
        test.start(builder -> builder.agents(inJava(agent("learner", "status: shadow"), context -> {
            String known = context.memory().view(NOTE).orElse("nothing");
            context.memory().create(context.runId(), NOTE, "learned in shadow");
            return known;
        })));
        test.runtime().memory("learner").create("by hand", NOTE, "live");

        assertThat(List.of(test.run("learner").output(), test.run("learner").output()))
                .containsExactly("nothing", "learned in shadow");
        goLive("learner");
        assertThat(test.run("learner").output()).isEqualTo("live");
        assertThat(test.runtime().shadowMemory("learner").view(NOTE)).contains("learned in shadow");
    }

    @Test
    void aCooldownFromShadowSwallowsNoEventAfterGoingLive() {
        Tickets tickets = new Tickets(folder).urgent(1);
        test.start(builder -> builder.data(tickets.data())
                .agents(agent(
                        "watcher",
                        "status: shadow\nmodel: none\ntriggers: [{event: ticket_updated, subject: ticket.id, cooldown: 1h}]\n"
                                + Tickets.WATCH)));
        test.publish(updated(1));
        test.publish(updated(1));
        assertThat(test.runs()).hasSize(1);

        goLive("watcher");
        test.publish(updated(1));

        assertThat(postedTitles()).containsExactly("Urgent: Ticket 1");
    }

    @Test
    void aRowDeclinedInShadowIsJudgedAgainWhenLive() {
        Tickets tickets = new Tickets(folder).urgent(1);
        ScriptedModel model = ScriptedModel.reacting(turn -> say("Nothing to do."));
        test.start(builder ->
                builder.data(tickets.data()).model(model).agents(agent("watcher", "status: shadow\n" + Tickets.WATCH)));

        assertThat(List.of(test.run("watcher").modelCalls(), test.run("watcher").modelCalls()))
                .containsExactly(1, 0);
        goLive("watcher");
        assertThat(test.run("watcher").modelCalls()).isEqualTo(1);
    }

    @Test
    void newsOfAFailingShadowAgentReachesTheOperatorsAndNeverItsTeam() {
        Agent broken = inJava(agent("broken", "status: shadow"), context -> {
            throw new IllegalStateException("broken");
        });
        test.start(builder -> builder.agents(broken));
        IntStream.range(0, 3).forEach(i -> test.run("broken"));
        assertThat(test.notifier().attempts()).isEmpty();

        AgentRuntime runtime = test.restart(builder -> builder.agents(broken).operatorChannel("#ops"));
        IntStream.range(0, 3).forEach(i -> runtime.tenant("other").run("broken"));
        test.clock().runDue();
        assertThat(test.notifier().posted()).extracting(Notification::channel).containsExactly("#ops");
    }
}
