package dev.watchpost.it.simulation;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.alert.Alert;
import dev.watchpost.alert.Notification;
import dev.watchpost.run.OwedWork;
import dev.watchpost.run.Run;
import dev.watchpost.store.Query;
import dev.watchpost.trigger.Event;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * In one seed of eight, or with {@code -Dsimulation.forgettings=1} in all, the history's retention passes before an
 * operator steps in. What was parked must still be done, and what was posted must not be posted again.
 */
final class Forgetting implements Storyline {
    private static final int ONE_SEED_IN = Integer.getInteger("simulation.forgettings", 8);

    /** Longer than any seed takes to settle, so that the oracle first judges with the whole history before it. */
    private static final Duration RETENTION = Duration.ofDays(4);

    private final World world;
    private final boolean plays;

    Forgetting(World world, Dice dice) {
        this.world = world;
        plays = dice.oneIn(ONE_SEED_IN);
    }

    @Override
    public void configure(RuntimeBuilder builder, Node node) {
        if (plays) {
            builder.retention(RETENTION).historyRetention(RETENTION);
        }
    }

    @Override
    public List<String> violations() {
        if (!plays) {
            return List.of();
        }
        List<String> before = leftForPeople();
        world.history.add(() -> "RETENTION passes");
        pass(RETENTION.plusHours(7));
        List<String> after = leftForPeople();
        if (!after.equals(before)) {
            return List.of("retention changed what waits for a person from " + before + " to " + after);
        }
        List<Run> runs = runtime().runs().list(Query.all()).items();
        return before.isEmpty() && !runs.isEmpty() ? List.of("retention left " + runs) : List.of();
    }

    /** The desk announces every ticket once more. */
    @Override
    public List<String> epilogue() {
        if (!plays) {
            return List.of();
        }
        int posted = world.people.posted().size();
        world.desk
                .now()
                .forEach(ticket -> world.send(Event.of(Desk.EVENT, Map.of("ticket", Map.of("id", ticket.id())))));
        pass(Duration.ofHours(1));
        return world.people.posted().stream()
                .skip(posted)
                .filter(message -> message.kind() != Notification.Kind.NOTICE)
                .map(message -> "after retention, a ticket that had not changed gave " + message)
                .toList();
    }

    private List<String> leftForPeople() {
        Query all = Query.all().limit(1000);
        return Stream.concat(
                        runtime().runs().owed(all).items().stream().map(OwedWork::id),
                        runtime().alerts().undelivered(all).items().stream().map(Alert::id))
                .toList();
    }

    private AgentRuntime runtime() {
        return world.anyRuntime().orElseThrow();
    }

    private void pass(Duration time) {
        world.runUntil(world.clock.instant().plus(time));
    }
}
