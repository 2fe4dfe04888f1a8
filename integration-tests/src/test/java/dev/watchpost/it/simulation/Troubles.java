package dev.watchpost.it.simulation;

import dev.watchpost.testkit.Faults.Kind;
import dev.watchpost.testkit.Faults.Port;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Spells of faults at every port, and nodes that restart, die and freeze. Two seeds in three have only faults that pass. */
final class Troubles implements Storyline {
    /** Every port, and more often those that most runs depend on. */
    private static final List<Port> PORTS = List.of(
            Port.MODEL,
            Port.MODEL,
            Port.MODEL,
            Port.DATA,
            Port.DATA,
            Port.TOOL,
            Port.TOOL,
            Port.LOOKUP,
            Port.LEDGER,
            Port.MEMORY,
            Port.NOTIFIER,
            Port.NOTIFIER,
            Port.LISTENER,
            Port.STORE,
            Port.STORE);

    private final World world;
    private final Dice dice;

    Troubles(World world, Dice dice) {
        this.world = world;
        this.dice = dice;
        boolean onlyPassing = !dice.oneIn(3);
        for (int left = dice.from(1, 6); left > 0; left--) {
            Port port = dice.pickOf(PORTS);
            Kind kind = dice.pick(Kind.values());
            Duration length = Duration.ofMinutes(dice.pick(1, 3, 3, 6, 18)).plus(dice.upTo(Duration.ofMinutes(10)));
            add(
                    port,
                    onlyPassing && !Oracle.passes(port, kind) ? Kind.OUTAGE : kind,
                    length,
                    dice.pick(1.0, 1.0, 0.5, 0.2));
        }
        if (dice.oneIn(200)) {
            add(dice.pick(Port.MODEL, Port.DATA, Port.TOOL, Port.LOOKUP), Kind.OUTAGE, Duration.ofHours(26), 1);
        }
        for (int left = dice.pick(0, 1, 2, 4); left > 0; left--) {
            planMishap();
        }
    }

    private void add(Port port, Kind kind, Duration length, double share) {
        Instant from = dice.between(World.START.plusSeconds(1), World.CLOSING.minusSeconds(240));
        Instant until = from.plus(length);
        world.faults.during(port, kind, from, length, share);
        world.unsettledUntil(until);
        world.history.add(
                from, () -> "SPELL " + kind + " of " + port + " until " + History.time(until) + ", share " + share);
    }

    private void planMishap() {
        Instant at = dice.between(World.START.plusSeconds(1), World.CLOSING);
        Duration length = Duration.ofSeconds(20).plus(dice.upTo(Duration.ofMinutes(20)));
        int edges = dice.from(0, 40);
        Node node = dice.pickOf(world.nodes);
        Runnable restart = () -> node.restartAfter(length);
        Runnable death = () -> world.strikeAfter(edges, victim -> victim.die(length));
        Runnable freeze = () -> world.strikeAfter(edges, victim -> {
            world.unsettledUntil(world.clock.instant().plus(length));
            victim.freeze(length);
        });
        world.agenda.at(at, dice.pick(restart, death, death, freeze, freeze));
    }
}
