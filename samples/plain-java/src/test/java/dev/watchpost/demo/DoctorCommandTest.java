package dev.watchpost.demo;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.ScriptedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoctorCommandTest {
    @TempDir
    Path folder;

    private Path oneAgent() throws Exception {
        Path agents = Files.createDirectory(folder.resolve("agents"));
        Files.writeString(agents.resolve("late.md"), """
                ---
                model: none
                channel: "#alerts"
                watch: [{tag: late, title: Late, sql: "SELECT 1 AS subject"}]
                ---
                """);
        return agents;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            anthropic:claude-fable-5-1|thinking={"type":"adaptive"}|/thinking/type|adaptive
            openai-responses:gpt-5.6-sol|reasoning={"effort":"low"}|/reasoning/effort|low
            openai:gpt-5.6-sol|reasoning_effort=low|/reasoning/effort|low
            openai:gemini-3-pro|seed=7|/seed|7
            """)
    void aModelIsTakenThroughToolsAndASecondTurn(String model, String parameter, String field, String value)
            throws Exception {
        ScriptedModel script = ScriptedModel.of(call("find_ticket", Map.of("customer", "Ada")))
                .then(turn -> call("read_ticket", turn.lastJson()))
                .then(turn -> say(turn.lastJson().path("text").asText()))
                .then(turn -> say(turn.lastJson("find_ticket").path("id").asText()));
        try (LoopbackModelServer vendor = LoopbackModelServer.start(script).strict()) {
            Invocation run = Invocation.with(
                            Map.of("WATCHPOST_MODEL_KEY", "made-up"),
                            "doctor",
                            "--agents",
                            oneAgent(),
                            "--model",
                            model,
                            "--model-url",
                            vendor.openAiUrl(),
                            "--model-param",
                            parameter,
                            "--price",
                            "3/15")
                    .succeeded();

            assertThat(run.out()).contains("it called read_ticket", "a second turn works", "which cost 0.00");
            assertThat(vendor.requests()
                            .get(vendor.requests().size() - 1)
                            .at(field)
                            .asText())
                    .isEqualTo(value);
        }
    }

    @Test
    void slackGetsOneMessageAndOnlyOnRequest() throws Exception {
        try (LoopbackSlack slack = LoopbackSlack.start()) {
            Map<String, String> token = Map.of("WATCHPOST_SLACK_TOKEN", LoopbackSlack.TOKEN);
            Path agents = oneAgent();

            Invocation missing =
                    Invocation.with(token, "doctor", "--json", "--agents", agents, "--slack-url", slack.baseUrl());
            assertThat(missing.status()).isOne();
            assertThat(missing.lines("diagnosis"))
                    .filteredOn(line -> line.get("status").asText().equals("failed"))
                    .singleElement()
                    .matches(line -> line.get("remedy").asText().contains("correct the name"));
            assertThat(slack.calls("chat.postMessage")).isEmpty();

            slack.addChannel("alerts");
            Invocation posted = Invocation.with(
                            token, "doctor", "--agents", agents, "--slack-url", slack.baseUrl(), "--post", "#alerts")
                    .succeeded();
            assertThat(posted.out()).contains("found the test message again", "updated the test message");
            assertThat(slack.messages()).hasSize(1);
        }
    }

    @Test
    void theSamplesPassOnTheDemosOwnTablesAndFailOnAnothersData() throws Exception {
        assertThat(Invocation.of("doctor", "--state", folder.resolve("state"))
                        .succeeded()
                        .out())
                .contains(
                        "store: SQLite",
                        "no tables yet",
                        "watch query ownership-watcher/three-plus-agents has the columns");

        String url = "jdbc:sqlite:" + folder.resolve("own.db");
        try (var connection = DriverManager.getConnection(url);
                var statement = connection.createStatement()) {
            statement.execute("CREATE TABLE tickets (id INTEGER)");
        }
        Invocation own = Invocation.of("doctor", "--agent", "ownership-watcher", "--data", url, "--allow", "tickets");
        assertThat(own.status()).isOne();
        assertThat(own.out()).contains("agents can read tickets", "failed   data: watch query ownership-watcher/");
    }

    @Test
    void aParameterThatLostItsQuotesIsRefused() {
        Invocation run = Invocation.of(
                "doctor",
                "--model",
                "openai:any",
                "--model-url",
                "http://127.0.0.1:1",
                "--model-param",
                "reasoning={effort:low}");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("--model-param reasoning", "single quotes");
    }
}
