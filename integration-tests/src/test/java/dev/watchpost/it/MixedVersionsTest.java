package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.model.ChatModel;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.tool.Tool;
import dev.watchpost.workflow.WorkflowFiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Of runtimes on one simulated clock the first takes every task, so the old node here is the worst that one can be. */
class MixedVersionsTest extends OnBothDatabases {
    private static final String LISTENS = "triggers: [{event: ticket_updated, subject: ticket.id}]\n";

    private record Nothing() {}

    private final AtomicInteger oldModelCalls = new AtomicInteger();
    private final List<String> startedOnOld = new ArrayList<>();

    private final Consumer<RuntimeBuilder> old = builder -> builder.operatorChannel("#ops")
            .model(ScriptedModel.reacting(turn -> say("old " + oldModelCalls.incrementAndGet())))
            .listener(new RunListener() {
                @Override
                public void runStarted(Run run) {
                    startedOnOld.add(run.agent());
                }
            });

    private static Consumer<RuntimeBuilder> needing(String what) {
        ChatModel model = ScriptedModel.reacting(turn -> say("new"));
        return builder -> {
            builder.model(model);
            switch (what) {
                case "code" -> builder.agents(inJava(agent("fresh", LISTENS), context -> "new"));
                case "model" -> builder.model("large", model).agents(agent("fresh", LISTENS + "model: large"));
                default ->
                    builder.tools(Tool.of("tier", "Gives a tier.", Nothing.class, (input, context) -> "gold"))
                            .agents(agent("fresh", LISTENS + "tools: [tier]"));
            }
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"code", "tool", "model"})
    void runsReachTheNodeThatCanDoThemAtOnceAndNoneFails(String what) {
        AgentRuntime first = test.start(old);
        test.start(needing(what));

        IntStream.rangeClosed(1, 10).forEach(ticket -> first.publish(updated(ticket)));
        first.run("fresh");
        test.clock().runDue();

        assertThat(test.runs()).hasSize(11).extracting(Run::output).containsOnly("new");
        assertThat(oldModelCalls).hasValue(0);
        assertThat(startedOnOld).isEmpty();
    }

    @Test
    void anOldNodeDoesNotScreenAwayTheEventsOfAJavaAgentThatHasWatchQueries() {
        Tickets none = new Tickets(folder);
        test.start(old.andThen(builder -> builder.data(none.data())));
        test.start(builder ->
                builder.data(none.data()).agents(inJava(agent("fresh", LISTENS + Tickets.WATCH), context -> "new")));
        test.publish(updated(1));

        assertThat(test.runs()).extracting(Run::output).containsExactly("new");
    }

    @Test
    void aWorkflowsStepIsHandedOverToo() {
        test.start(old);
        test.start(needing("code")
                .andThen(builder -> builder.workflows(WorkflowFiles.parse(
                        "flow.yaml", "steps: [{name: one, agent: fresh}, {name: two, agent: fresh}]"))));

        assertThat(test.run("flow").status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(oldModelCalls).hasValue(0);
    }

    @Test
    void whatNoNodeCanDoIsParkedAndToldAndRunsWhenOneStarts() {
        test.start(old);
        AgentRuntime other = test.start(old);
        test.start(needing("code")).close();
        other.agents()
                .save(
                        other.agents().get("fresh").definition().toBuilder()
                                .name("Edited")
                                .build(),
                        1,
                        "ann");

        other.publish(updated(1));
        test.clock().advance(Duration.ofMinutes(20));
        assertThat(other.health().parkedWork()).isOne();
        assertThat(test.notifier().posted())
                .anyMatch(notice ->
                        notice.title().contains("parked") && notice.body().contains("does not have its code"));

        test.start(needing("code"));
        test.clock().runDue();
        assertThat(test.runs())
                .filteredOn(run -> run.status() == RunStatus.SUCCEEDED)
                .extracting(Run::output)
                .containsExactly("new");
        assertThat(other.runs().owed(Query.all()).items()).isEmpty();
        assertThat(oldModelCalls).hasValue(0);
    }

    @Test
    void anAgentOfFormatOneThatHasNoInstructionsIsTakenToNeedCode() {
        test.start(builder ->
                builder.agents(inJava(AgentDefinition.builder("fresh").build(), context -> "new")));
        place.column("UPDATE wp_definitions SET code = NULL");
        test.restart(old);

        assertThat(test.run("fresh").reason()).contains(RunReason.MISCONFIGURED);
        assertThat(oldModelCalls).hasValue(0);
    }
}
