package dev.watchpost.it.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The simulation can fail. Each test takes one safeguard out of the store, underneath the product, and finds a seed that tells. */
class SwitchedOffTest {
    private static final int SEEDS = 1_000;

    @Test
    void withoutRetriesAnAlertIsMissed() {
        try (Tables tables = Tables.inMemory()) {
            tables.column("CREATE TRIGGER forget BEFORE INSERT ON watchpost_owed BEGIN SELECT RAISE(IGNORE); END");

            assertCaught(tables, Simulation.STORYLINES, "missed: agent-");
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

            assertCaught(tables, Simulation.STORYLINES, "missed: agent-");
        }
    }

    /** The steps' key would stop a late worker too, so that goes with the check of the epoch. */
    @Test
    void withoutFencingASideEffectHappensTwice() {
        try (Tables tables = Tables.inMemory(sql -> sql.replace("AND epoch = ?", "AND ? IS NOT NULL")
                .replace("INSERT INTO watchpost_steps", "INSERT OR IGNORE INTO watchpost_steps"))) {
            assertCaught(tables, List.of(WatchedDesk::new, SwitchedOffTest::manyFreezes), "side effect repeated");
        }
    }

    /** The usual troubles show it too, but only once in some hundreds of seeds. */
    private static Storyline manyFreezes(World world, Dice dice) {
        for (int i = 0; i < 10; i++) {
            world.strikeAfter(dice.from(3, 15), node -> node.freeze(Duration.ofSeconds(30)));
        }
        return new Storyline() {};
    }

    private static void assertCaught(
            Tables crippled, List<BiFunction<World, Dice, Storyline>> storylines, String violation) {
        Optional<Simulation.Outcome> caught = LongStream.rangeClosed(1, SEEDS)
                .mapToObj(seed -> Simulation.play(seed, crippled, storylines))
                .filter(outcome -> outcome.violations().stream().anyMatch(found -> found.startsWith(violation)))
                .findFirst();

        assertThat(caught).as("a seed with '%s'", violation).isPresent();
        long seed = caught.get().seed();
        System.out.println("Seed " + seed + " shows " + caught.get().violations());
        assertThat(caught.get().report()).contains("-Dsimulation.first=" + seed, "DESK");
        try (Tables whole = Tables.inMemory()) {
            assertThat(Simulation.play(seed, whole, storylines).violations())
                    .as("the same seed with the safeguard")
                    .isEmpty();
        }
    }
}
