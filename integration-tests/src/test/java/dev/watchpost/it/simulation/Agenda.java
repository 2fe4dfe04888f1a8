package dev.watchpost.it.simulation;

import dev.watchpost.time.SimulatedClock;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.PriorityQueue;

/** What the world outside the runtime does, and when. */
final class Agenda implements SimulatedClock.Follower {
    private record Item(Instant due, int number, Runnable action) {}

    private final PriorityQueue<Item> items =
            new PriorityQueue<>(Comparator.comparing(Item::due).thenComparing(Item::number));
    private int added;

    void at(Instant due, Runnable action) {
        items.add(new Item(due, added++, action));
    }

    @Override
    public Optional<Instant> nextDue() {
        return Optional.ofNullable(items.peek()).map(Item::due);
    }

    @Override
    public void runNext() {
        items.remove().action().run();
    }
}
