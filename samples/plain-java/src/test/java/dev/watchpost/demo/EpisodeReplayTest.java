package dev.watchpost.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.testsupport.SharedData;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Episodes of "open and unassigned", in replays of the demo command. */
class EpisodeReplayTest {
    private static final String AGENT = """
            ---
            channel: "#support"
            model: none
            triggers: {event: ticket_updated, subject: ticket.id, where: {ticket.is_open: true, ticket.assignee: null}}
            watch:
              - tag: unassigned
                title: Unassigned
                rearm: when_clear
                clear_for: %dm
                sql: SELECT id AS subject FROM q_conversations c WHERE {{subject c.id}} AND is_open = 1 AND assignee IS NULL
            ---
            """;

    @TempDir
    Path folder;

    @Test
    void theOnCallSamplePostsOneTagAndPagesForTheOther() throws IOException {
        Path log = Files.writeString(folder.resolve("log.csv"), """
                ticket,time,assignee,status,title
                1,2026-03-02T14:00:00Z,,open,Taken at once
                2,2026-03-02T14:00:00Z,,open,Taken late
                3,2026-03-02T14:00:00Z,,open,Forgotten
                1,2026-03-02T14:10:00Z,ana,open,Taken at once
                2,2026-03-02T15:00:00Z,ana,open,Taken late
                3,2026-03-02T19:00:00Z,ana,closed,Forgotten
                """);

        Invocation replay = Invocation.of(
                        "replay",
                        "--tickets",
                        log,
                        "--agents",
                        SharedData.projectRoot().resolve("samples/on-call"))
                .succeeded();

        assertThat(replay.out()
                        .lines()
                        .filter(line -> line.contains("[unowned-tickets/"))
                        .map(line -> line.substring(0, line.indexOf("  ["))))
                .containsExactlyInAnyOrder(
                        "#support  2  Nobody has taken: Taken late",
                        "#support  3  Nobody has taken: Forgotten",
                        "#support  3  No owner for four hours: Forgotten",
                        "pagerduty:support  3  No owner for four hours: Forgotten");
    }

    /** The log's first tickets, and twenty that flap. */
    @Tag("slow")
    @Test
    void aPartOfTheUciLogGivesTheEpisodesOfAPlainCount() throws IOException {
        Path log = SharedData.path("tickets/uci-servicenow-incidents.csv.gz");
        PlainCount count = new PlainCount(log);
        List<String> flapping = new ArrayList<>(count.unassignedEpisodes(Duration.ZERO));
        count.unassignedEpisodes(Duration.ofMinutes(30)).forEach(flapping::remove);
        Set<String> chosen = flapping.stream().distinct().sorted().limit(20).collect(Collectors.toSet());
        Path part = folder.resolve("part.csv.gz");
        try (var lines = new BufferedReader(
                        new InputStreamReader(new GZIPInputStream(Files.newInputStream(log)), UTF_8));
                var out = new PrintStream(new GZIPOutputStream(Files.newOutputStream(part)), false, UTF_8)) {
            lines.lines()
                    .filter(line -> line.startsWith("number")
                            || line.startsWith("INC00000")
                            || chosen.contains(line.split(",", 2)[0]))
                    .forEach(out::println);
        }

        assertThat(replayed(part, 0)).isGreaterThan(replayed(part, 30));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 30})
    @EnabledIfSystemProperty(named = "whole.log", matches = "true", disabledReason = "takes minutes; give -Dwhole.log")
    void allOfTheUciLogGivesTheEpisodesOfAPlainCount(int clearFor) throws IOException {
        int episodes = replayed(SharedData.path("tickets/uci-servicenow-incidents.csv.gz"), clearFor);

        System.out.println(episodes + " episodes with clear_for " + clearFor + "m");
    }

    /** Checks each ticket's number of alerts, and gives their sum. */
    private int replayed(Path log, int clearFor) throws IOException {
        Path agents = Files.createDirectories(folder.resolve("agents"));
        Files.writeString(agents.resolve("watcher.md"), AGENT.formatted(clearFor));
        List<String> expected = new PlainCount(log).unassignedEpisodes(Duration.ofMinutes(clearFor));

        Invocation replay = Invocation.of(
                        "replay",
                        "--tickets",
                        log,
                        "--mapping",
                        SharedData.path("tickets/uci.mapping.json"),
                        "--agents",
                        agents,
                        "--json")
                .succeeded();

        assertThat(perTicket(replay.lines("alert").stream()
                        .map(alert -> alert.get("subject").asText())))
                .isNotEmpty()
                .containsExactlyInAnyOrderEntriesOf(perTicket(expected.stream()));
        return expected.size();
    }

    private static Map<String, Long> perTicket(Stream<String> tickets) {
        return tickets.collect(Collectors.groupingBy(ticket -> ticket, Collectors.counting()));
    }
}
