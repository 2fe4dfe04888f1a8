package dev.watchpost.it.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No alert is missed or doubled, whatever fails. {@code -Dsimulation.first} and {@code -Dsimulation.seeds} choose the seeds. */
class SimulationTest {
    private static final long FIRST = Long.getLong("simulation.first", 1);

    @Test
    void keepsItsPromiseOnSqlite() {
        try (Tables tables = Tables.inMemory()) {
            play(tables, Integer.getInteger("simulation.seeds", 200));
        }
    }

    /** Each of these has found a fault that the first seeds do not meet. */
    @ParameterizedTest
    @ValueSource(longs = {1441, 8378, 8421, 8593, 9285, 15811, 17855, 19282})
    void keepsItInRareCases(long seed) {
        try (Tables tables = Tables.inMemory()) {
            Simulation.Outcome outcome = Simulation.play(seed, tables);
            assertThat(outcome.violations()).withFailMessage(outcome::report).isEmpty();
        }
    }

    @Test
    @Tag("slow")
    void keepsItsPromiseOnPostgres() {
        try (Tables tables = Tables.onPostgres()) {
            play(tables, Integer.getInteger("simulation.seeds", 40));
        }
    }

    private static void play(Tables tables, int seeds) {
        long began = System.nanoTime();
        List<String> failures = new ArrayList<>();
        String firstReport = "";
        for (long seed = FIRST; seed < FIRST + seeds; seed++) {
            Simulation.Outcome outcome = Simulation.play(seed, tables);
            if (!outcome.violations().isEmpty()) {
                firstReport = failures.isEmpty() ? outcome.report() : firstReport;
                failures.add("seed " + seed + ": " + outcome.violations().get(0));
            }
        }
        System.out.println(seeds + " seeds in " + Duration.ofNanos(System.nanoTime() - began));
        assertThat(failures)
                .withFailMessage(
                        "%s%n%n%d seeds failed:%n%s", firstReport, failures.size(), String.join("\n", failures))
                .isEmpty();
    }
}
