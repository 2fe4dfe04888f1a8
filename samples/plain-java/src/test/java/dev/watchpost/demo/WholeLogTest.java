package dev.watchpost.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.testsupport.SharedData;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ownership watcher on all of the UCI log. */
@EnabledIfSystemProperty(named = "whole.log", matches = "true", disabledReason = "takes minutes; give -Dwhole.log")
class WholeLogTest {
    private final Path log = SharedData.path("tickets/uci-servicenow-incidents.csv.gz");

    @Test
    void aReplayTagsEachCrowdedTicketOnce() throws IOException {
        assertTagsTheCrowdedTickets(Invocation.of(args("replay", "--json")).succeeded());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aModelIsCalledInFewRunsWhateverItAnswers(boolean alerts) throws IOException {
        Invocation replay =
                Judge.run(Judge.alertingOn(row -> alerts), args("replay")).succeeded();

        System.out.println(replay.lines("summary"));
        assertThat(replay.count("events")).isEqualTo(141_712);
        assertThat(replay.count("modelRuns")).isBetween(1L, 700L);
        if (alerts) {
            assertTagsTheCrowdedTickets(replay);
        } else {
            assertThat(replay.alerts()).isEmpty();
        }
    }

    @Test
    void aBacktestOfAprilListsWhatAReplayDoesAndWhatAHigherThresholdLoses(@TempDir Path folder) throws IOException {
        LocalDateTime from = LocalDateTime.parse("2016-04-01T00:00");
        LocalDateTime to = from.plusMonths(1);
        Path current = SharedData.projectRoot().resolve("samples/agents");

        Invocation replay = Invocation.of(args("replay", "--json", "--from", from, "--to", to))
                .succeeded();
        Invocation backtest = Invocation.of(args(
                        "backtest",
                        "--json",
                        "--from",
                        from,
                        "--to",
                        to,
                        "--agents",
                        current,
                        "--against",
                        TrialTest.stricter(folder)))
                .succeeded();

        assertThat(backtest.lines("alert")).hasSize(182).isEqualTo(replay.lines("alert"));
        PlainCount count = new PlainCount(log);
        Set<String> onlyThree = new HashSet<>(count.seenOpenWith(3, from, to));
        onlyThree.removeAll(count.seenOpenWith(4, from, to));
        assertThat(crowded(backtest.lines("gained"))).hasSize(98).hasSameElementsAs(onlyThree);
        assertThat(backtest.lines("lost")).isEmpty();
    }

    private void assertTagsTheCrowdedTickets(Invocation replay) throws IOException {
        PlainCount count = new PlainCount(log);
        assertThat(count.everOpenWith(3)).hasSize(321);
        assertThat(count.openForTenMinutesWith(3)).hasSize(308);
        assertThat(crowded(replay.lines("alert")))
                .doesNotHaveDuplicates()
                .containsAll(count.openForTenMinutesWith(3))
                .isSubsetOf(count.everOpenWith(3));
    }

    private static List<String> crowded(List<JsonNode> alerts) {
        return alerts.stream()
                .filter(alert -> alert.get("tag").asText().endsWith("three-plus-agents"))
                .map(alert -> alert.get("subject").asText())
                .toList();
    }

    private Object[] args(Object... first) {
        Path mapping = SharedData.path("tickets/uci.mapping.json");
        return Stream.concat(
                        Stream.of(first),
                        Stream.of("--tickets", log, "--mapping", mapping, "--agent", "ownership-watcher"))
                .toArray();
    }
}
