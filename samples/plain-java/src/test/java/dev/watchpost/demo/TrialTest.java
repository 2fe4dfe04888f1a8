package dev.watchpost.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.Opinion;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testsupport.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The backtest, eval and try commands. */
class TrialTest {
    @TempDir
    Path folder;

    private static Invocation run(String command, List<Object> common, Object... more) {
        return Invocation.of(Stream.of(List.of(command, "--json"), common, List.of(more))
                .flatMap(List::stream)
                .toArray());
    }

    /** The ownership watcher, with four people where it had three. */
    static Path stricter(Path folder) throws IOException {
        String file = Files.readString(SharedData.projectRoot().resolve("samples/agents/ownership-watcher.md"));
        Path agents = Files.createDirectories(folder.resolve("stricter"));
        Files.writeString(agents.resolve("ownership-watcher.md"), file.replace("people) >= 3", "people) >= 4"));
        return agents;
    }

    @Test
    @Tag("slow")
    void aBacktestOfTheRealLogListsWhatAReplayDoes() {
        List<Object> morning = List.of(
                "--tickets",
                SharedData.path("tickets/uci-servicenow-incidents.csv.gz"),
                "--mapping",
                SharedData.path("tickets/uci.mapping.json"),
                "--agent",
                "ownership-watcher",
                "--from",
                "2016-03-04T08:30",
                "--to",
                "2016-03-04T11:00");

        Invocation backtest = run("backtest", morning).succeeded();
        Invocation replay = run("replay", morning).succeeded();

        assertThat(backtest.lines("alert")).isNotEmpty().isEqualTo(replay.lines("alert"));
        assertThat(backtest.lines("summary")).isEqualTo(replay.lines("summary"));
    }

    @Test
    void tryGatesADeployOnWhatPeopleRated() throws IOException {
        Path state = folder.resolve("state");
        Path cases = folder.resolve("cases.jsonl");
        run("replay", List.of("--agent", "ownership-watcher", "--state", state)).succeeded();
        assertThat(run("try", List.of("--state", state)).err()).contains("--state: has no feedback");
        try (AgentRuntime runtime = AgentRuntime.builder()
                .store(JdbcStore.sqlite(state.resolve("watchpost.db")))
                .notifier(new TerminalNotifier())
                .workers(0)
                .build()) {
            runtime.start();
            runtime.alerts()
                    .list(Query.all())
                    .items()
                    .forEach(alert -> runtime.feedback().markUseful(alert.id(), Opinion.of("ana")));
        }

        run("try", List.of("--state", state, "--save-cases", cases)).succeeded();
        List<Object> changed = List.of("--cases", cases, "--agents", stricter(folder));
        Invocation tried = run("try", changed);

        assertThat(tried.status()).isEqualTo(1);
        assertThat(tried.lines("trial").get(0).path("summary").asText()).contains("loses 1 of", "on today's data");
        assertThat(tried.lines("lost"))
                .extracting(lost -> lost.path("subject").asText())
                .containsExactly("104");
        run("try", changed, "--may-lose", 1).succeeded();
    }

    @Test
    void aStricterVersionShowsWhatItLosesAndNothingIsSentOrKept() throws IOException {
        Path log = Files.writeString(folder.resolve("log.csv"), """
                ticket,time,assignee,status
                1,2026-03-02T08:00,a,open
                1,2026-03-02T09:00,b,open
                1,2026-03-03T10:00,c,open
                2,2026-03-03T11:00,a,open
                2,2026-03-03T12:00,b,open
                2,2026-03-03T13:00,c,open
                2,2026-03-03T14:00,d,open
                """);
        Path page = folder.resolve("out/report.html");
        try (var slack = LoopbackSlack.start()) {
            Invocation backtest = Invocation.with(
                            Map.of("WATCHPOST_SLACK_TOKEN", LoopbackSlack.TOKEN),
                            "backtest",
                            "--json",
                            "--tickets",
                            log,
                            "--from",
                            "2026-03-03T00:00",
                            "--agent",
                            "ownership-watcher",
                            "--agents",
                            stricter(folder),
                            "--against",
                            SharedData.projectRoot().resolve("samples/agents"),
                            "--state",
                            folder.resolve("state"),
                            "--slack-url",
                            slack.baseUrl(),
                            "--report",
                            page)
                    .succeeded();

            assertThat(backtest.lines("lost"))
                    .extracting(line -> line.get("subject").asText())
                    .containsExactly("1");
            assertThat(backtest.lines("gained")).isEmpty();
            assertThat(backtest.flags()).containsExactlyInAnyOrder("three-plus-agents 2", "three-plus-reassignments 2");
            assertThat(backtest.count("events")).isEqualTo(5);
            assertThat(slack.calls("chat.postMessage")).isEmpty();
        }
        assertThat(folder.resolve("state")).doesNotExist();
        assertThat(page).content().contains("<h2>Lost</h2>");
    }

    @Test
    void badOptionsAreNamed() {
        Map.of(
                        List.<Object>of("--from", "2030-01-01T00:00"), "--from: is after the end",
                        List.<Object>of("--report", folder), "is a folder",
                        List.<Object>of("--price", "3"), "--price: must be two amounts")
                .forEach((options, message) -> {
                    Invocation refused = run("backtest", options);
                    assertThat(refused.status()).isEqualTo(2);
                    assertThat(refused.err()).contains(message);
                });
    }

    @Test
    void aWorseAgentFailsTheBundledEval() throws IOException {
        assertThat(run("eval", List.of()).succeeded().lines("score")).hasSize(5);

        Invocation fewer = run("eval", List.of("--max-alerts", 1));

        assertThat(fewer.status()).isEqualTo(1);
        assertThat(fewer.lines("regression")).singleElement().asString().contains("recall fell");
        assertThat(run("eval", List.of("--agents", stricter(folder))).status()).isEqualTo(1);
    }

    @Test
    void runsAreCutFromTheStateAndScored() {
        Path cases = folder.resolve("cases.jsonl");
        Path baseline = folder.resolve("baseline.json");
        try (var server = LoopbackModelServer.start(Judge.alertingOn(row -> false))) {
            List<Object> scripted = List.of(
                    "--agent", "ownership-watcher", "--model", "openai:scripted", "--model-url", server.openAiUrl());
            run("replay", scripted, "--state", folder).succeeded();
            run("eval", List.of("--state", folder, "--cut", cases)).succeeded();
            run("eval", scripted, "--data", cases, "--save-baseline", baseline).succeeded();
        }

        Invocation direct = run("eval", List.of("--data", cases, "--baseline", baseline));

        assertThat(direct.status()).isEqualTo(1);
        assertThat(direct.lines("regression")).singleElement().asString().contains("silence fell from 1 to 0");
    }
}
