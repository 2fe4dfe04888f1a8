package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.callEach;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.llm.AnthropicModel;
import dev.watchpost.llm.OpenAiModel;
import dev.watchpost.run.Run;
import dev.watchpost.run.Step;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.testkit.SlackMessage;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.MemoryTools;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Free mode from end to end over HTTP. The model is a script that knows only what its prompt and its tools tell it. */
class FreeModeTest {
    private static final String NOTE = "/memories/notes/urgent-query.md";

    @RegisterExtension
    final TestRuntime test = TestRuntime.at(OnBothDatabases.START);

    @TempDir
    Path folder;

    private static ScriptedReply explore(ScriptedTurn turn) {
        boolean remembers = turn.system().contains(NOTE);
        if (turn.answers().isEmpty()) {
            return remembers ? call("memory_view", Map.of("path", NOTE)) : call("get_schema");
        }
        return switch (turn.lastAnswer().toolName()) {
            case "get_schema" -> {
                String view = Pattern.compile("q_\\w+")
                        .matcher(turn.lastAnswer().content())
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group();
                String sql = "SELECT id, title FROM " + view + " WHERE priority = 'urgent' ORDER BY id";
                yield call("memory_create", Map.of("path", NOTE, "content", sql))
                        .andCall("query_data", Map.of("sql", sql));
            }
            case "memory_view" ->
                call("query_data", Map.of("sql", turn.lastJson().path("content").asText()));
            case "query_data" ->
                callEach(
                        "alert_conversation",
                        turn.lastJson()
                                .path("rows")
                                .valueStream()
                                .map(row -> Map.of(
                                        "conversationId", row.path("id"), "tag", "urgent", "title", row.path("title")))
                                .toList());
            default ->
                say(turn.answersAsJson().stream()
                        .map(answer -> answer.path("reason").asText("posted"))
                        .collect(Collectors.joining(" ")));
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"anthropic", "openai"})
    void theFirstRunFindsAndStoresItsSqlAndTheSecondReusesItAndPostsNothingTwice(String provider) {
        try (LoopbackModelServer server = LoopbackModelServer.start(ScriptedModel.reacting(FreeModeTest::explore));
                LoopbackSlack slack = LoopbackSlack.start(test.clock())) {
            slack.addChannel("alerts");
            Tickets tickets = new Tickets(folder).urgent(2);
            test.start(builder -> builder.model(
                            provider.equals("anthropic")
                                    ? AnthropicModel.builder()
                                            .apiKey("made-up")
                                            .model("scripted")
                                            .baseUrl(server.anthropicUrl())
                                            .build()
                                    : OpenAiModel.builder()
                                            .apiKey("made-up")
                                            .model("scripted")
                                            .baseUrl(server.openAiUrl())
                                            .build())
                    .notifier(SlackNotifier.builder()
                            .token(LoopbackSlack.TOKEN)
                            .baseUrl(slack.baseUrl())
                            .build())
                    .data(tickets.data())
                    .tools(AlertTools.create(), MemoryTools.create())
                    .agents(OnBothDatabases.agent(
                            "watcher", "tools: [query_data, get_schema, alert_conversation, memory]")));

            Run first = test.run("watcher");
            test.clock().advance(Duration.ofMinutes(1));
            tickets.urgent(3);
            test.restart();
            Run second = test.run("watcher");

            assertThat(toolsCalled(first)).startsWith("get_schema", "memory_create", "query_data");
            assertThat(toolsCalled(second))
                    .startsWith("memory_view", "query_data")
                    .doesNotContain("get_schema");
            assertThat(second.output()).isEqualTo("already_tagged already_tagged posted");
            assertThat(slack.messages())
                    .extracting(SlackMessage::title)
                    .containsExactly("Ticket 1", "Ticket 2", "Ticket 3");
            assertThat(server.violations()).isEmpty();
        }
    }

    private List<String> toolsCalled(Run run) {
        return test.runtime().runs().steps(run.id()).stream()
                .filter(step -> step.kind() == Step.Kind.TOOL)
                .map(Step::name)
                .toList();
    }
}
