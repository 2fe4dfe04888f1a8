package dev.watchpost.demo;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.callEach;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.testkit.SlackMessage;
import dev.watchpost.testsupport.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DemoTest {
    private static final String AT = "2026-03-16T10:00";

    @TempDir
    Path folder;

    @Test
    void withNoArgumentsItTellsOfTheMadeUpDeskOnce() {
        Invocation tour = Invocation.of("--json").succeeded();

        assertThat(tour.flags())
                .containsExactlyInAnyOrder(
                        "stale-10bd 102",
                        "stale-20bd 101",
                        "stale-30bd 101",
                        "three-plus-agents 104",
                        "three-plus-reassignments 104",
                        "missing-internal-note-on-transfer 104",
                        "four-plus-people-on-app application:A-70",
                        "possible-duplicate 105",
                        "bug-cluster cluster:bug@109",
                        "freeze-not-acknowledged 111",
                        "stalled-7d application:A-70@identity checks");
        assertThat(tour.err()).contains("made-up", "Skipped, for lack of --model: client-sentiment", "New alerts: 0.");
    }

    @Test
    void alertsPastTheLimitWaitForTheNextScan() {
        Object[] scan = {
            "scan", "--agent", "ownership-watcher", "--at", AT, "--max-alerts", 3, "--state", folder, "--json"
        };

        assertThat(Stream.generate(() -> Invocation.of(scan).succeeded().count("alerts"))
                        .limit(3))
                .containsExactly(3L, 1L, 0L);
    }

    @Test
    void aReplayWakesOnlyItsOwnAgentsWhateverTheStateHolds() {
        Invocation.of("replay", "--to", "2026-02-03T00:00", "--state", folder).succeeded();

        Invocation replay = Invocation.of("replay", "--agent", "duplicate-detector", "--state", folder, "--json")
                .succeeded();

        assertThat(replay.flags()).containsExactly("possible-duplicate 105");
    }

    @Test
    void aRejectedAlertIsStatusOneAndIsDeliveredOnceTheChannelExists() {
        try (var slack = LoopbackSlack.start()) {
            Map<String, String> token = Map.of("WATCHPOST_SLACK_TOKEN", LoopbackSlack.TOKEN);
            Object[] scan = {
                "scan",
                "--agent",
                "compliance-freeze",
                "--at",
                AT,
                "--slack-url",
                slack.baseUrl(),
                "--state",
                folder,
                "--json"
            };

            Invocation rejected = Invocation.with(token, scan);
            slack.addChannel("compliance");
            Invocation mended = Invocation.with(token, scan).succeeded();

            assertThat(rejected.status()).isOne();
            assertThat(rejected.count("failedAlerts")).isOne();
            assertThat(rejected.alerts()).isEmpty();
            assertThat(rejected.err())
                    .contains("alert on 111 to #compliance was not delivered")
                    .doesNotContain(LoopbackSlack.TOKEN);
            assertThat(mended.flags()).containsExactly("freeze-not-acknowledged 111");
            assertThat(slack.messages())
                    .extracting(SlackMessage::title)
                    .containsOnlyOnce("Freeze with no acknowledgment: Account on hold");
        }
    }

    @Test
    void aFailedRunIsStatusOneWithItsReason() {
        try (var server = LoopbackModelServer.start(ScriptedModel.of()).requireKey("right")) {
            Invocation scan = Invocation.with(
                    Map.of("WATCHPOST_MODEL_KEY", "a-wrong-key"),
                    "scan",
                    "--agent",
                    "compliance-freeze",
                    "--at",
                    AT,
                    "--model",
                    "anthropic:scripted",
                    "--model-url",
                    server.anthropicUrl(),
                    "--json");

            assertThat(scan.status()).isOne();
            assertThat(scan.count("failedRuns")).isOne();
            assertThat(scan.err())
                    .contains("A run of compliance-freeze failed", "401")
                    .doesNotContain("a-wrong-key");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"openai", "anthropic"})
    void inFreeModeASecondScanFindsItsQueryInMemoryAndPostsNothingTwice(String provider) {
        String sql =
                "SELECT conversation_id AS id FROM q_conversation_assignments GROUP BY 1 HAVING count(DISTINCT assignee) >= 3";
        ScriptedModel model = ScriptedModel.of(
                        call("get_schema"),
                        call("memory_create", Map.of("path", "/memories/core/queries.md", "content", sql)))
                .thenAlways(DemoTest::followMemory);
        try (var server = LoopbackModelServer.start(model);
                var slack = LoopbackSlack.start()) {
            slack.addChannel("cs-quality-alerts");
            Map<String, String> secrets =
                    Map.of("WATCHPOST_MODEL_KEY", "key", "WATCHPOST_SLACK_TOKEN", LoopbackSlack.TOKEN);
            Object[] scan = {
                "scan",
                "--agents",
                SharedData.projectRoot().resolve("samples/free-mode"),
                "--at",
                AT,
                "--state",
                folder,
                "--model",
                provider + ":scripted",
                "--model-url",
                provider.equals("openai") ? server.openAiUrl() : server.anthropicUrl(),
                "--slack-url",
                slack.baseUrl(),
                "--json"
            };

            assertThat(Invocation.with(secrets, scan).succeeded().flags()).containsExactly("three-plus-agents 104");
            assertThat(Invocation.with(secrets, scan).succeeded().flags()).isEmpty();

            assertThat(model.lastTurn().system()).contains(sql);
            assertThat(model.lastTurn().lastJson().get("reason").asText()).isEqualTo("already_tagged");
            assertThat(slack.messages()).hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --tickets | missing.csv                      | missing.csv: no such file
            --model   | gpt                              | must be openai:NAME or anthropic:NAME
            --model   | anthropic:name                   | WATCHPOST_MODEL_KEY
            --state   | jdbc:mysql://db/x?password=hush  | must start with jdbc:postgresql:
            """)
    void badInputIsStatusTwoAndNoStackTrace(String option, String value, String cause) {
        Invocation scan = Invocation.of("scan", option, value);

        assertThat(scan.status()).isEqualTo(2);
        assertThat(scan.err()).contains(cause).doesNotContain("\tat ", "hush");
        assertThat(scan.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            check | querry_data | SELECT id AS subject FROM q_conversations   | querry_data
            check | query_data  | SELECT id AS subject FROM tickets           | tickets
            check | query_data  | SELECT idd AS subject FROM q_conversations  | idd
            scan  | query_data  | SELECT idd AS subject FROM q_conversations  | idd
            """)
    void anAgentThatCannotWorkIsBadInput(String command, String tool, String sql, String culprit) throws IOException {
        Files.writeString(
                folder.resolve("late.md"),
                "---\nchannel: '#c'\ntools: [" + tool + "]\nwatch:\n  - tag: t\n    title: T\n    sql: " + sql
                        + "\n---\nLook.");

        Invocation result = Invocation.of(command, "--agents", folder);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("late", culprit);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alerts: {escalate: [{after: 1 business day, to: U01}]}",
                "alerts: {channels: {made-up: '#d'}, escalate: [{after: 4h, to: U01, tags: [t, other]}]}",
                "autonomy: review_all",
                "fallback_model: spare",
                "budget: {per_run: 0.50}"
            })
    void aValidAgentPassesTheCheckAndRunsWithoutAModel(String setting) throws IOException {
        writeAgent(setting);

        Invocation.of("check", "--agents", folder).succeeded();
        Invocation scan = Invocation.of("scan", "--agents", folder, "--at", AT, "--json");

        assertThat(scan.succeeded().flags()).containsExactly("t 104");
        assertThat(scan.err().contains("waits for no approval")).isEqualTo(setting.startsWith("autonomy"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --price=3/15      | 0 |
            --price=3000/9000 | 1 | has run out
            --max-alerts=1    | 2 | --price: is needed, since late has a budget
            """)
    void aBudgetIsKeptAtTheGivenPrice(String option, int status, String message) throws IOException {
        writeAgent("budget: {per_run: 0.50}");
        try (var server = LoopbackModelServer.start(ScriptedModel.of(say("Nothing.")))) {
            Invocation scan = Invocation.of(
                    "scan",
                    "--agents",
                    folder,
                    "--at",
                    AT,
                    "--model",
                    "openai:scripted",
                    "--model-url",
                    server.openAiUrl(),
                    option);

            assertThat(scan.status()).as(scan.err()).isEqualTo(status);
            assertThat(scan.err()).contains(message == null ? "" : message);
        }
    }

    @Test
    void theReadmeQuotesTheQuickstartWhichFitsTwentyLines() throws IOException {
        List<String> source = Files.readAllLines(SharedData.projectRoot()
                .resolve("samples/plain-java/src/main/java/dev/watchpost/demo/Quickstart.java"));

        List<String> wiring = source.stream()
                .dropWhile(line -> !line.contains("quickstart:start"))
                .skip(1)
                .takeWhile(line -> !line.contains("quickstart:end"))
                .toList();

        assertThat(wiring).hasSizeBetween(1, 20);
        assertThat(SharedData.projectRoot().resolve("README.md"))
                .content()
                .contains(String.join("\n", wiring).stripIndent());
    }

    private void writeAgent(String setting) throws IOException {
        Files.writeString(folder.resolve("late.md"), """
                ---
                channel: '#c'
                tools: [alert_conversation]
                %s
                watch:
                  - {tag: t, title: T, sql: "SELECT id AS subject FROM q_conversations WHERE id = '104'"}
                ---
                Look.
                """.formatted(setting));
    }

    /** Runs the query that it remembers or has just stored, alerts on the rows, and ends. */
    private static ScriptedReply followMemory(ScriptedTurn turn) {
        if (turn.answersOf("query_data").isEmpty()) {
            Matcher remembered = Pattern.compile("SELECT conversation_id[^\"\\n]*>= 3")
                    .matcher(turn.system() + turn.request().messages());
            assertThat(remembered.find()).isTrue();
            return call("query_data", Map.of("sql", remembered.group()));
        }
        if (turn.answersOf("alert_conversation").isEmpty()) {
            return callEach(
                    "alert_conversation",
                    turn.lastJson().findValuesAsText("id").stream()
                            .map(id -> Map.of(
                                    "conversationId",
                                    id,
                                    "tag",
                                    "three-plus-agents",
                                    "title",
                                    "Multi-agent ticket (3+)"))
                            .toList());
        }
        return say("Done.");
    }
}
