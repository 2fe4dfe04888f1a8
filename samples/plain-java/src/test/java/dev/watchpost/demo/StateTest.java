package dev.watchpost.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.agent.Agents;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.time.SimulatedClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What one command leaves in the state, and what the next makes of it. */
class StateTest {
    private static final Instant START = Instant.parse("2020-03-02T09:00:00Z");

    @TempDir
    Path folder;

    @BeforeEach
    void writeALogAndAnAgent() throws IOException {
        Files.writeString(folder.resolve("log.csv"), """
                ticket,time,assignee,status
                1,2020-03-02T09:00,ann,closed
                2,2020-03-02T11:00,bob,open
                """);
        Files.createDirectory(folder.resolve("agents"));
        writeAgent("first", "");
    }

    @Test
    void aReplayRefusesAStateThatAScanHasUsedSince() {
        Invocation.of(args("replay")).succeeded();
        Invocation.of(args("scan")).succeeded();

        Invocation replay = Invocation.of(args("replay"));

        assertThat(replay.status()).isEqualTo(2);
        assertThat(replay.err()).contains("--state", "after this replay's end at 2020-03-02T11:00:00Z");
    }

    @Test
    void aSecondReplayAlertsNothingTwiceAndAShorterOneIsRefused() {
        assertThat(Invocation.of(args("replay")).succeeded().flags()).containsExactly("open 2");
        assertThat(Invocation.of(args("replay")).succeeded().flags()).isEmpty();
        assertThat(Invocation.of(args("replay", "--to", "2020-03-02T10:00")).status())
                .isEqualTo(2);
    }

    @Test
    void aScanSkipsAnAgentWhoseStatusAnOperatorEditedToPaused() {
        Invocation.of(args("replay", "--to", START)).succeeded();
        asOperator(agents -> agents.save(
                AgentDefinition.builder("first")
                        .instructions("Look.")
                        .status(AgentStatus.PAUSED)
                        .build(),
                1,
                "ann"));

        Invocation scan = Invocation.of(args("scan", "--agent", "first")).succeeded();

        assertThat(scan.alerts()).isEmpty();
        assertThat(scan.err()).contains("paused by an operator: first");
    }

    @Test
    void aReplayKeepsWhatAnOperatorMadeOrPausedAndNamesWhatItRemoves() throws IOException {
        writeAgent("paused", "");
        writeAgent("spare", "");
        Invocation.of(args("replay", "--to", START)).succeeded();
        asOperator(agents -> {
            agents.pause("paused");
            agents.save(AgentDefinition.builder("own").instructions("Look.").build(), 0, "ann");
        });

        Invocation replay = Invocation.of(args("replay", "--agent", "first")).succeeded();

        assertThat(replay.alerts()).containsExactly("first/open 2");
        assertThat(replay.err()).contains("being paused: paused.", "operator's work: own.", "memory stay: spare.");
        asOperator(agents -> {
            assertThat(agents.list())
                    .extracting(stored -> stored.definition().slug())
                    .containsExactly("first", "own", "paused");
            assertThat(agents.isPausedByOperator("paused")).isTrue();
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"scan", "replay"})
    void whenNothingGetsOutItSaysWhyAndLeavesTheAlertForTheNextCommand(String command) {
        try (var slack = LoopbackSlack.start()) {
            slack.addChannel("desk");
            for (int i = 0; i < 30; i++) {
                slack.rateLimitNext("chat.postMessage", Duration.ofSeconds(1));
            }
            InstantSource threeMinutesAnAttempt = () -> START.plus(
                    Duration.ofMinutes(3L * slack.calls("chat.postMessage").size()));

            Invocation stuck = Invocation.on(
                    threeMinutesAnAttempt,
                    Map.of("WATCHPOST_SLACK_TOKEN", LoopbackSlack.TOKEN),
                    args(command, "--slack-url", slack.baseUrl()));

            assertThat(stuck.status()).as(stuck.err()).isOne();
            assertThat(stuck.err())
                    .contains("Nothing has been delivered for 6 minutes")
                    .containsPattern("The oldest, to #desk, waits because: .*(429|rate)");
        }
        assertThat(Invocation.of(args(command)).succeeded().flags()).containsExactly("open 2");
    }

    @Test
    void alertsThatQuietHoursHoldAreReported() throws IOException {
        LocalTime now = LocalTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MINUTES);
        writeAgent(
                "first",
                "alerts: {quiet_hours: {from: '" + now.minusHours(2) + "', to: '" + now.plusHours(2)
                        + "', zone: UTC}}");

        Invocation scan = Invocation.of(args("scan")).succeeded();

        assertThat(scan.alerts()).isEmpty();
        assertThat(scan.err()).containsPattern("Messages held for quiet hours until \\S+: 1\\.");
    }

    @Test
    void checkPrintsWhatChangedFilesWouldDoAndDoesNone() throws IOException {
        Invocation.of(args("scan")).succeeded();
        asOperator(agents -> agents.pause("first"));
        writeAgent("first", "limits: {alerts: 9}");
        writeAgent("second", "");

        List<JsonNode> changes = Invocation.of(args("check")).succeeded().lines("change");

        assertThat(changes).extracting(change -> change.path("action").asText()).containsExactly("changed", "added");
        assertThat(changes.get(0).path("fields"))
                .hasToString("[{\"path\":\"limits.alerts\",\"before\":50,\"after\":9}]");
        assertThat(changes.get(1).at("/backlog/0/subjects").asInt()).isOne();
        asOperator(agents ->
                assertThat(agents.list()).extracting(AgentVersion::version).containsExactly(1));
    }

    @Test
    void checkMakesNoStateWhereThereIsNone() {
        assertThat(Invocation.of(args("check")).succeeded().err()).contains("no state");
        assertThat(folder.resolve("watchpost.db")).doesNotExist();
    }

    @Test
    void anAgentThatAReplayRemovedComesBackAndOneThatAnOperatorDeletedDoesNot() throws IOException {
        writeAgent("spare", "");
        writeAgent("unwanted", "");
        Invocation.of(args("replay", "--to", START)).succeeded();
        asOperator(agents -> agents.delete("unwanted", "ann"));
        Invocation.of(args("replay", "--agent", "first")).succeeded();

        Invocation scan = Invocation.of(args("scan")).succeeded();

        assertThat(scan.alerts()).containsExactly("spare/open 2");
        assertThat(scan.err()).contains("deleted from the state until its file changes: unwanted.");
    }

    private void writeAgent(String slug, String more) throws IOException {
        Files.writeString(folder.resolve("agents/" + slug + ".md"), """
                ---
                channel: "#desk"
                triggers:
                  - event: ticket_updated
                    subject: ticket.id
                    debounce: 60s
                watch:
                  - tag: open
                    title: Open
                    sql: SELECT id AS subject FROM q_conversations c WHERE {{subject c.id}} AND is_open = 1
                tools: [alert_conversation]
                %s
                ---
                Look.
                """.formatted(more));
    }

    private Object[] args(Object... first) {
        List<Object> always = List.of(
                "--tickets", folder.resolve("log.csv"), "--agents", folder.resolve("agents"), "--state", folder);
        return Stream.concat(Stream.of(first), Stream.concat(always.stream(), Stream.of("--json")))
                .toArray();
    }

    private void asOperator(Consumer<Agents> action) {
        try (AgentRuntime runtime = AgentRuntime.builder()
                .store(JdbcStore.sqlite(folder.resolve("watchpost.db")))
                .model(ScriptedModel.of())
                .notifier(new RecordingNotifier())
                .clock(SimulatedClock.at(START))
                .build()) {
            runtime.start();
            action.accept(runtime.agents());
        }
    }
}
