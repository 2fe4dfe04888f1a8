package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.agent.Agents;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.trigger.Event;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DefinitionsTest extends OnBothDatabases {
    private static final String LISTENS = "triggers: [{event: ticket_updated}]\n";

    private final ScriptedModel model = ScriptedModel.reacting(turn -> say("done"));

    private Consumer<RuntimeBuilder> deploy(String name) {
        return builder -> builder.model(model).agents(agent("watcher", LISTENS + "name: " + name));
    }

    @Test
    void aFileBecomesANewVersionOnlyWhenItDiffersFromItsLastImport() {
        Agents agents = test.start(deploy("First")).agents();
        agents.save(
                agents.get("watcher").definition().toBuilder().name("Edited").build(), 1, "on-call");

        assertThat(test.restart().agents().get("watcher").definition().name()).isEqualTo("Edited");
        assertThat(test.restart(deploy("Second")).agents().history("watcher"))
                .extracting(version -> version.definition().name(), AgentVersion::version, AgentVersion::author)
                .containsExactly(
                        tuple("Second", 3, "deploy"), tuple("Edited", 2, "on-call"), tuple("First", 1, "deploy"));
    }

    @Test
    void noDeployLiftsAnOperatorsPause() {
        test.start(deploy("First")).agents().pause("watcher");

        test.restart(deploy("Second"));
        test.publish(updated(1));
        assertThat(test.runs()).isEmpty();
        test.runtime().agents().resume("watcher");
        test.publish(updated(1));

        assertThat(test.runs()).hasSize(1);
    }

    @Test
    void anEditOnOneNodeAppliesToTheNextEventOnAnother() {
        AgentRuntime first = test.start(deploy("First"));
        AgentRuntime second = test.on(place.store()).start(deploy("First"));
        test.publish(updated(1));

        first.agents().save(agent("watcher", "triggers: [{event: ticket_closed}]"), 1, "on-call");
        second.publishAll(List.of(updated(1), Event.of("ticket_closed", Map.of())));

        assertThat(test.runs())
                .extracting(run -> run.input().at("/trigger_event/type").asText())
                .containsExactly("ticket_updated", "ticket_closed");
    }

    @Test
    void aStaleOrUnrunnableEditIsRefused() {
        Agents agents = test.start(deploy("First")).agents();

        assertThatThrownBy(() -> agents.save(agent("watcher", ""), 0, "on-call"))
                .isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> agents.save(agent("watcher", "tools: [teleport]"), 1, "on-call"))
                .hasMessageContaining("no tool 'teleport'");
        assertThat(agents.history("watcher")).hasSize(1);
    }

    @Test
    void anAgentWhoseFileIsGoneKeepsRunningUntilItIsDeletedAndSaysWhatItLacks() {
        test.start(deploy("First"));
        test.restart(builder -> {});

        test.publish(updated(1));
        test.runtime().agents().delete("watcher", "on-call");
        test.publish(updated(2));

        assertThat(test.runs())
                .singleElement()
                .satisfies(run -> assertThat(run.reason()).contains(RunReason.MISCONFIGURED));
        assertThatThrownBy(() -> test.run("watcher")).isInstanceOf(NotFoundException.class);
    }

    @Test
    void buildNamesEverythingThatAgentsLackAndTouchesNothing() {
        RuntimeBuilder builder = AgentRuntime.builder()
                .store(JdbcStore.sqlite(folder.resolve("untouched.db")))
                .notifier(test.notifier())
                .agents(agent("one", "tools: [teleport]"), agent("two", "model: none\n" + Tickets.WATCH));

        assertThatThrownBy(builder::build)
                .hasMessageContainingAll(
                        "one: the runtime has no tool 'teleport'",
                        "one: needs a model",
                        "two, watch query 'urgent': the runtime has no data");
        assertThat(folder.resolve("untouched.db")).doesNotExist();
    }

    @Test
    void listsArePagedNewestFirst() {
        test.start(deploy("First"));
        List<String> ids =
                Stream.generate(() -> test.run("watcher").id()).limit(3).toList();

        Page<Run> first =
                test.runtime().runs().list(Query.all().agent("watcher").limit(2));
        Page<Run> second =
                test.runtime().runs().list(Query.all().agent("watcher").limit(2).after(first.next()));

        assertThat(first.items()).extracting(Run::id).containsExactly(ids.get(2), ids.get(1));
        assertThat(second.items()).extracting(Run::id).containsExactly(ids.get(0));
        assertThat(second.next()).isNull();
    }
}
