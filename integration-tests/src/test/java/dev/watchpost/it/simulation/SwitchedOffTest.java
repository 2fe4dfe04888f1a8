package dev.watchpost.it.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The simulation can fail. Each test takes one safeguard out of the store, underneath the product, and finds a seed that tells. */
class SwitchedOffTest {
    private static final int SEEDS = 1_000;

    @Test
    void withoutRetriesAnAlertIsMissed() {
        try (Tables tables = Tables.inMemory()) {
            tables.column("CREATE TRIGGER forget BEFORE INSERT ON watchpost_owed BEGIN SELECT RAISE(IGNORE); END");

            assertCaught(tables, "missed: agent-");
        }
    }

    /** An unusable reply then declines its rows, and all else that fails is still tried again. */
    @Test
    void withoutTheVerdictRuleAnAlertIsMissed() {
        try (Tables tables = Tables.inMemory()) {
            tables.column("""
                    CREATE TRIGGER take_silence_for_a_verdict BEFORE INSERT ON watchpost_owed WHEN NEW.reason = 'no_verdict'
                    BEGIN
                        INSERT OR REPLACE INTO watchpost_declines (tenant, subject, agent, tag, fingerprint, run_id)
                            SELECT tenant, subject, agent, tag, fingerprint, run_id FROM watchpost_attempts WHERE work_id = NEW.id;
                        DELETE FROM watchpost_attempts WHERE work_id = NEW.id;
                        UPDATE watchpost_runs SET status = 'succeeded', reason = 'completed' WHERE id = NEW.run_id;
                        SELECT RAISE(IGNORE);
                    END""");

            assertCaught(tables, "missed: agent-");
        }
    }

    /** The steps' key would stop a late worker too, so that goes with the check of the epoch. */
    @Test
    void withoutFencingASideEffectHappensTwice() {
        try (Tables tables = Tables.inMemory(sql -> sql.replace("AND epoch = ?", "AND ? IS NOT NULL")
                .replace("INSERT INTO watchpost_steps", "INSERT OR IGNORE INTO watchpost_steps"))) {
            assertCaught(tables, "side effect repeated");
        }
    }

    private static void assertCaught(Tables crippled, String violation) {
        Optional<Simulation.Outcome> caught = LongStream.rangeClosed(1, SEEDS)
                .mapToObj(seed -> Simulation.play(seed, crippled))
                .filter(outcome -> outcome.violations().stream().anyMatch(found -> found.startsWith(violation)))
                .findFirst();

        assertThat(caught).as("a seed with '%s'", violation).isPresent();
        long seed = caught.get().seed();
        System.out.println("Seed " + seed + " shows " + caught.get().violations());
        assertThat(caught.get().report()).contains("-Dsimulation.first=" + seed, "DESK");
        try (Tables whole = Tables.inMemory()) {
            assertThat(Simulation.play(seed, whole).violations())
                    .as("the same seed with the safeguard")
                    .isEmpty();
        }
    }
}
