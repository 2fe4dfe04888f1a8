package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.testsupport.Golden;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.BusinessCalendar;
import dev.watchpost.tools.MemoryTools;
import dev.watchpost.trigger.Event;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PromptTest {
    private static final List<String> TOOLS = List.of("query_data", "alert_conversation", "memory", "business_days");

    @RegisterExtension
    final TestRuntime test = TestRuntime.at(OnBothDatabases.START);

    @TempDir
    Path folder;

    private final ScriptedModel model = ScriptedModel.reacting(turn -> say("done"));

    static Stream<List<String>> combinations() {
        return IntStream.range(0, 1 << TOOLS.size())
                .mapToObj(bits -> IntStream.range(0, TOOLS.size())
                        .filter(i -> (bits >> i & 1) == 1)
                        .mapToObj(TOOLS::get)
                        .toList());
    }

    private void start(String frontMatter) {
        test.start(builder -> builder.model(model)
                .data(new Tickets(folder).urgent(1).data())
                .tools(
                        AlertTools.create(),
                        MemoryTools.create(),
                        BusinessCalendar.of(ZoneOffset.UTC).tool())
                .agents(OnBothDatabases.agent("watcher", frontMatter)));
    }

    private String prompt() {
        return model.lastTurn().request().system().stream()
                        .map(section -> "<<< " + section.name() + (section.stable() ? "" : ", unstable") + " >>>\n"
                                + section.text() + "\n")
                        .collect(Collectors.joining())
                + "<<< message >>>\n" + model.lastTurn().input() + "\n";
    }

    @ParameterizedTest
    @MethodSource("combinations")
    void eachCombinationOfToolsHasJustItsOwnGuidance(List<String> tools) {
        start("tools: " + tools);

        test.run("watcher");

        Golden.assertMatches("prompts/" + (tools.isEmpty() ? "no-tools" : String.join("+", tools)) + ".txt", prompt());
    }

    @Test
    void aWatchedEventRunHasItsEnvelopeItsRowsAndItsMemoryLast() {
        start("tools: [alert_conversation]\nflags: [urgent]\ntriggers: [{event: ticket_updated, subject: ticket.id}]\n"
                + Tickets.WATCH);
        test.runtime().memory("watcher").create("one", "/memories/core/style.md", "Keep titles short.");
        test.runtime().memory("watcher").create("two", "/memories/notes/query.md", "Read on demand.");

        test.publish(
                Event.of("ticket_updated", Map.of("ticket", Map.of("id", 1))).withId("delivery-1"));

        Golden.assertMatches("prompts/watched-event.txt", prompt());
    }

    @Test
    void aHugePayloadIsCutAndKeepsItsEnvelope() {
        start("triggers: [{event: mail}]");

        test.publish(Event.of("mail", Map.of("from", "a@example.com", "body", "x".repeat(500_000)))
                .withId("m1"));

        assertThat(model.lastTurn().input())
                .hasSizeLessThan(21_000)
                .contains("\"id\":\"m1\"", "a@example.com", "[cut]");
    }
}
