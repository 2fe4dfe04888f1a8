package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.Agents;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunRequest;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.trigger.Condition;
import dev.watchpost.trigger.Event;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is within the limits is read whole, and what is past them is refused. */
class LargeInputTest extends OnBothDatabases {
    @Test
    void aPageOfLargeRowsIsFullWhereTheHeapHasRoom() {
        AgentRuntime runtime =
                test.start(builder -> builder.agents(inJava(agent("a", "triggers: [{event: e}]"), context -> "")));
        IntStream.range(0, 7).forEach(id -> test.publish(Event.of("e", Map.of("text", "x".repeat(1_000_000)))));

        assertThat(runtime.runs().list(Query.all()).items()).hasSize(7);
        assertThat(runtime.events(Query.all()).items()).hasSize(7);
    }

    @Test
    void aValueWithNoEndIsRefused() {
        Map<String, Object> cyclic = new HashMap<>();
        cyclic.put("self", List.of(cyclic));
        ObjectNode cyclicTree = Json.object();
        cyclicTree.set("self", cyclicTree);
        Object deep = Stream.<Object>iterate(1, inner -> Map.of("a", inner))
                .skip(100_000)
                .findFirst()
                .orElseThrow();
        Object wide = Map.of("a", Collections.nCopies(Integer.MAX_VALUE, "x"));

        for (Object value : List.of(cyclic, cyclicTree, deep, wide)) {
            for (Function<Object, ?> use : List.<Function<Object, ?>>of(
                    payload -> Event.of("e", payload), RunRequest.of("a")::withInput, Condition::of)) {
                assertThatThrownBy(() -> assertThat(use.apply(value)).isNull())
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageContaining(value == wide ? "larger than" : "levels deep");
            }
        }
    }

    @Test
    void anOutputPastTheLimitFailsItsRun() {
        test.start(builder -> builder.maxTextLength(20).agents(inJava(agent("a", ""), context -> "x".repeat(21))));

        Run run = test.run("a");

        assertThat(run.reason()).contains(RunReason.OUTPUT_LIMIT);
        assertThat(run.detail()).contains("21 characters", "maxTextLength is 20");
    }

    @Test
    void longInstructionsAreRefusedUnlessTheyAreStoredAlready() {
        AgentDefinition stored =
                AgentDefinition.builder("a").instructions("x".repeat(30)).build();
        test.start(builder -> builder.model(ScriptedModel.of())).agents().save(stored, 0, "ana");
        Agents agents = test.restart(
                        builder -> builder.model(ScriptedModel.of()).maxTextLength(20))
                .agents();

        agents.save(stored.toBuilder().description("Changed.").build(), 1, "ana");
        assertThatThrownBy(() -> agents.save(
                        stored.toBuilder().instructions("y".repeat(21)).build(), 2, "ana"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("maxTextLength is 20");
        agents.save(stored.toBuilder().instructions("Short.").build(), 2, "ana");
        agents.save(stored, 3, "ana");

        assertThat(place.count("wp_definitions")).isEqualTo(4);
    }
}
