package dev.watchpost.it.simulation;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Notification;
import dev.watchpost.it.simulation.Desk.Ticket;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Tickets that are opened, flagged, edited and closed, and the agents that watch them. No flag comes back once it is gone. */
final class WatchedDesk implements Storyline {
    final List<Watcher> watchers;

    private final World world;
    private final List<AgentDefinition> definitions;

    WatchedDesk(World world, Dice dice) {
        this.world = world;
        watchers = IntStream.rangeClosed(1, dice.pick(1, 1, 2))
                .mapToObj(number -> Watcher.pick("agent-" + number, dice))
                .toList();
        definitions = watchers.stream().map(Watcher::definition).toList();
        for (Watcher watcher : watchers) {
            world.model.teach(watcher.slug(), watcher);
            world.history.add(() -> "AGENT " + watcher);
        }
        IntStream.rangeClosed(1, dice.from(1, 4)).forEach(id -> planTicket(String.valueOf(id), dice));
        world.unsettledUntil(World.START.plus(Duration.ofMinutes(15)));
    }

    private void planTicket(String id, Dice dice) {
        Instant at = dice.between(World.START.plusSeconds(1), World.CLOSING.minusSeconds(120));
        Set<String> flags = new TreeSet<>();
        boolean test = dice.oneIn(4);
        int revisions = dice.from(1, 3);
        for (int revision = 1; revision <= revisions && at.isBefore(World.CLOSING); revision++) {
            Watcher.FLAGS.stream().filter(flag -> !dice.oneIn(3)).forEach(flags::add);
            test &= !dice.oneIn(3);
            boolean closed = revision > 1 && revision == revisions && dice.oneIn(3);
            Ticket ticket = new Ticket(id, revision, closed ? Set.of() : new TreeSet<>(flags), test);
            world.agenda.at(at, () -> world.desk.save(ticket));
            at = at.plus(dice.upTo(Duration.ofMinutes(8)));
        }
    }

    @Override
    public void configure(RuntimeBuilder builder, Node node) {
        builder.agents(definitions);
    }

    @Override
    public List<Demand> demands() {
        return watchers.stream()
                .flatMap(watcher -> demandsOf(watcher, world.desk).stream())
                .toList();
    }

    /** One message for what is still due, at most one for what was due for a time, and none for the rest. */
    static List<Demand> demandsOf(Watcher watcher, Desk desk) {
        List<Demand> demands = new ArrayList<>();
        for (String flag : watcher.flags()) {
            String tag = watcher.slug() + "/" + flag;
            for (Ticket ticket : desk.now()) {
                boolean everDue = desk.everyRevision().stream()
                        .anyMatch(past -> past.id().equals(ticket.id()) && watcher.isDue(past, flag));
                demands.add(new Demand(
                        tag + " on " + ticket.id(),
                        message -> message.kind() == Notification.Kind.ALERT
                                && message.tag().equals(Optional.of(tag))
                                && message.subject().equals(Optional.of(ticket.id())),
                        watcher.isDue(ticket, flag) ? 1 : 0,
                        everDue ? 1 : 0));
            }
        }
        return demands;
    }
}
