package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.trail.TrailEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest extends OnBothDatabases {
    private static final String NINE = "{cron: \"0 9 * * 1-5\", zone: America/New_York";
    private static final Instant NINE_ON_MONDAY = START.plus(Duration.ofHours(1));

    private final List<Instant> ran = new ArrayList<>();
    private Runnable duringRun = () -> {};

    private Consumer<RuntimeBuilder> auditor(String frontMatter) {
        return builder -> builder.agents(inJava(agent("auditor", frontMatter), context -> {
            ran.add(context.now());
            duringRun.run();
            return "";
        }));
    }

    private List<TrailEntry.Outcome> decisions() {
        return test.runtime().explainAgent("auditor").stream()
                .map(TrailEntry::outcome)
                .toList();
    }

    @Test
    void weekdaysAtNineFollowTheClocksOfNewYork() {
        test.start(auditor("triggers: [" + NINE + "}]"));

        test.clock().advance(Duration.ofDays(7).plusHours(2));

        assertThat(ran).hasSize(6).startsWith(NINE_ON_MONDAY).endsWith(Instant.parse("2026-03-09T13:00:00Z"));
        assertThat(test.runs()).extracting(Run::source).containsOnly(RunSource.SCHEDULE);
    }

    @Test
    void aSlotFiresOnceThoughASecondNodesClockIsBehind() {
        Consumer<RuntimeBuilder> auditor = auditor("triggers: [" + NINE + "}]");
        SimulatedClock behind = SimulatedClock.at(START.minusSeconds(11));
        test.start(auditor);
        test.on(place.store()).start(auditor.andThen(builder -> builder.clock(behind)));

        for (Instant now = NINE_ON_MONDAY.minusSeconds(15);
                now.isBefore(NINE_ON_MONDAY.plusSeconds(30));
                now = now.plusSeconds(3)) {
            test.clock().advanceTo(now);
            behind.advanceTo(now.minusSeconds(11));
            if (now.equals(NINE_ON_MONDAY)) {
                test.on(place.store()).start(auditor.andThen(builder -> builder.clock(behind)));
            }
        }

        assertThat(ran).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"run-once, PT76H, 1", "skip, PT76H, 0", "skip, PT73H1M, 1"})
    void slotsThatPassedWhileNoNodeRanAreRunOnceOrSkipped(String missed, Duration down, int runs) {
        Consumer<RuntimeBuilder> auditor = auditor("triggers: [" + NINE + ", missed: " + missed + "}]");
        test.start(auditor.andThen(builder -> builder.workers(0)));
        test.clock().advance(down);

        test.restart(auditor);
        test.clock().advance(Duration.ofHours(1));

        assertThat(ran).hasSize(runs);
        assertThat(decisions()).containsExactly(runs == 0 ? TrailEntry.Outcome.MISSED : TrailEntry.Outcome.QUEUED);
    }

    @ParameterizedTest
    @CsvSource({"skip, 1", "queue, 2"})
    void slotsDuringARunAreSkippedOrOneOfThemIsQueued(String overlap, int runs) {
        Consumer<RuntimeBuilder> auditor = auditor("triggers: [{cron: \"* * * * *\", overlap: " + overlap + "}]");
        test.start(auditor);
        // A second node serves the slots meanwhile. Cranked nodes have no leases, so the run's task is hidden from it.
        duringRun = () -> {
            duringRun = () -> {};
            place.column("DELETE FROM wp_run_tasks");
            test.start(auditor);
            test.clock().advance(Duration.ofSeconds(200));
            assertThat(ran).hasSize(1);
        };

        test.clock().advance(Duration.ofMinutes(1));

        assertThat(ran).hasSize(runs);
        assertThat(decisions()).hasSize(4).endsWith(TrailEntry.Outcome.OVERLAP);
    }

    @Test
    void aChangedOrRemovedScheduleLeavesNothingBehind() {
        test.start(auditor("triggers: [" + NINE + ", name: morning}]"));
        long otherTasks = place.count("wp_tasks") - 1;

        test.restart(auditor("triggers: [{cron: \"0 16 * * *\", name: morning}]"));
        test.clock().advance(Duration.ofHours(20));
        test.restart(auditor(""));
        test.clock().advance(Duration.ofDays(3));

        assertThat(ran).containsExactly(Instant.parse("2026-03-02T16:00:00Z"));
        assertThat(place.count("wp_tasks")).isEqualTo(otherTasks);
    }

    @Test
    void neitherAPausedAgentNorARuntimeWithSchedulesOffFiresThoughBothRunByHand() {
        test.start(auditor("status: paused\ntriggers: [" + NINE + "}]"));
        test.clock().advance(Duration.ofDays(1));
        assertThat(test.run("auditor").status()).isEqualTo(RunStatus.SUCCEEDED);
        test.restart(auditor("triggers: [" + NINE + "}]").andThen(builder -> builder.schedulesEnabled(false)));
        test.clock().advance(Duration.ofDays(1));

        assertThat(ran).hasSize(1);
        assertThat(decisions()).containsExactly(TrailEntry.Outcome.PAUSED, TrailEntry.Outcome.SWITCHED_OFF);
    }
}
