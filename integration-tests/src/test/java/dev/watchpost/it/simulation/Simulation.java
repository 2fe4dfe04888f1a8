package dev.watchpost.it.simulation;

import dev.watchpost.testkit.Faults;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;

/** Plays one seed: the storylines fill a world's agenda, the clock runs until all is calm, and the oracle judges. */
final class Simulation {
    /** Add to the end, so that a seed keeps the choices of those before. */
    static final List<BiFunction<World, Dice, Storyline>> STORYLINES = List.of(
            WatchedDesk::new, Handovers::new, Troubles::new, Rollout::new, Relapses::new, Floods::new, Forgetting::new);

    /** How long the runtime has to finish everything once the last fault has ended. */
    private static final Duration TO_SETTLE = Duration.ofHours(1);

    record Outcome(long seed, List<String> violations, World world, int parkedItems) {
        String report() {
            return "Seed " + seed + " failed; play it again with -Dsimulation.first=" + seed
                    + " -Dsimulation.seeds=1\n  " + String.join("\n  ", violations) + "\n" + world.history;
        }
    }

    private Simulation() {}

    static Outcome play(long seed, Tables tables) {
        return play(seed, tables, STORYLINES);
    }

    static Outcome play(long seed, Tables tables, List<BiFunction<World, Dice, Storyline>> storylines) {
        tables.empty();
        Dice dice = new Dice(new SplittableRandom(seed));
        World world = new World(tables, dice.split());
        storylines.forEach(storyline -> world.storylines.add(storyline.apply(world, dice.split())));
        Oracle oracle = new Oracle(world, () -> settle(world));
        List<String> violations;
        try {
            world.nodes.forEach(Node::start);
            settle(world);
            violations = oracle.judge();
            if (violations.isEmpty()) {
                violations = world.storylines.stream()
                        .flatMap(storyline -> storyline.epilogue().stream())
                        .toList();
            }
        } catch (RuntimeException | Error e) {
            e.printStackTrace();
            violations = List.of("the simulation broke off with " + e);
        } finally {
            world.nodes.forEach(Node::close);
        }
        for (Faults.Strike strike : world.faults.strikes()) {
            world.history.add(
                    strike.at(),
                    () -> "  ! " + strike.spell().kind() + " of "
                            + strike.spell().port() + " in " + strike.call());
        }
        return new Outcome(seed, violations, world, oracle.parkedItems());
    }

    private static void settle(World world) {
        world.unsettledUntil(world.clock.instant());
        Instant calm;
        do {
            calm = world.calmFrom();
            world.runUntil(calm);
            world.callOffMishaps();
            world.runUntil(world.clock.instant().plus(TO_SETTLE));
        } while (world.calmFrom().isAfter(calm));
        world.storylines.forEach(Storyline::settle);
    }
}
