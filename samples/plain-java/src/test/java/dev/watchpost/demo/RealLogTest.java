package dev.watchpost.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.watchpost.testsupport.SharedData;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The audit log of a real help desk, from the UCI Machine Learning Repository. */
@Tag("slow")
class RealLogTest {
    private final Path log = SharedData.path("tickets/uci-servicenow-incidents.csv.gz");
    private final Path mapping = SharedData.path("tickets/uci.mapping.json");

    @Test
    void aScanAlertsOnExactlyTheExpectedTicketsAndASecondOnNone(@TempDir Path state) throws IOException {
        Object[] scan = {
            "scan",
            "--tickets",
            log,
            "--mapping",
            mapping,
            "--at",
            "2016-05-02T09:00",
            "--max-alerts",
            100_000,
            "--state",
            state,
            "--json"
        };

        Invocation first = Invocation.of(scan).succeeded();
        Invocation second = Invocation.of(scan).succeeded();

        assertThat(first.flags()).containsExactlyInAnyOrderElementsOf(expectedFlags());
        assertThat(first.flags().stream()
                        .collect(Collectors.groupingBy(
                                flag -> flag.substring(0, flag.indexOf(' ')), Collectors.counting())))
                .isEqualTo(Map.of(
                        "three-plus-agents",
                        35L,
                        "three-plus-reassignments",
                        24L,
                        "stale-10bd",
                        256L,
                        "stale-20bd",
                        142L,
                        "stale-30bd",
                        220L));
        assertThat(first.out()).hasLineCount(677 + 1);
        assertThat(second.out()).hasLineCount(1);
        assertThat(second.count("alerts")).isZero();
    }

    @Test
    void inAReplayOfTheFirstDaysAModelIsCalledOnlyForNewRows(@TempDir Path folder) throws IOException {
        Path slice = folder.resolve("slice.csv");
        try (var lines =
                new BufferedReader(new InputStreamReader(new GZIPInputStream(Files.newInputStream(log)), UTF_8))) {
            Files.write(slice, lines.lines().limit(1_000).toList());
        }
        Object[] replay = {
            "replay",
            "--tickets",
            slice,
            "--mapping",
            mapping,
            "--agent",
            "ownership-watcher",
            "--at",
            "2016-03-12T00:00",
            "--json"
        };

        Invocation direct = Invocation.of(replay).succeeded();
        Object[] withoutJson = Arrays.copyOf(replay, replay.length - 1);
        Invocation alerting =
                Judge.run(Judge.alertingOn(row -> true), withoutJson).succeeded();
        Invocation declining =
                Judge.run(Judge.alertingOn(row -> false), withoutJson).succeeded();

        assertThat(direct.alerts()).isNotEmpty().doesNotHaveDuplicates();
        assertThat(alerting.alerts()).containsExactlyInAnyOrderElementsOf(direct.alerts());
        assertThat(declining.alerts()).isEmpty();
        assertThat(alerting.count("modelRuns")).isBetween(1L, direct.count("alerts"));
        assertThat(declining.count("modelRuns")).isBetween(1L, 2 * direct.count("alerts"));
    }

    private static List<String> expectedFlags() throws IOException {
        var flags = new ArrayList<String>();
        try (var bytes = new GZIPInputStream(
                        Files.newInputStream(SharedData.path("tickets/uci-servicenow-incidents.expected.csv.gz")));
                MappingIterator<JsonNode> rows = new CsvMapper()
                        .readerFor(JsonNode.class)
                        .with(CsvSchema.emptySchema().withHeader())
                        .readValues(bytes)) {
            for (JsonNode row : rows.readAll()) {
                if (row.get("open_at_instant").asBoolean()) {
                    String ticket = " " + row.get("ticket").asText();
                    int band = Math.min(30, row.get("age_weekdays").asInt() / 10 * 10);
                    if (band > 0) {
                        flags.add("stale-" + band + "bd" + ticket);
                    }
                    if (row.get("distinct_at_instant").asInt() >= 3) {
                        flags.add("three-plus-agents" + ticket);
                    }
                    if (row.get("reassignments_at_instant").asInt() >= 3) {
                        flags.add("three-plus-reassignments" + ticket);
                    }
                }
            }
        }
        return flags;
    }
}
