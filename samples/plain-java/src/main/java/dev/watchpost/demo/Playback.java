package dev.watchpost.demo;

import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.demo.log.TicketEvent;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.demo.output.Output;
import dev.watchpost.demo.output.Progress;
import dev.watchpost.trigger.Event;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Plays a part of a log into an empty desk. A replay and a backtest both use it, and so see the same. */
record Playback(TicketLog log, HelpDesk desk, Output output) {
    /** Gives the number of events in the period. */
    long play(Instant from, Instant to, Consumer<Instant> advanceTo, Consumer<Event> publish) {
        Instant justBefore = from.minusNanos(1);
        try (Stream<TicketEvent> earlier = log.events(justBefore)) {
            desk.load(earlier, () -> {});
        }
        long count = log.count(to) - log.count(justBefore);
        try (Progress progress = output.progress("Replaying", count);
                Stream<TicketEvent> events = log.events(to)) {
            events.filter(event -> event.time().isAfter(justBefore)).forEachOrdered(event -> {
                advanceTo.accept(event.time());
                publish.accept(desk.apply(event));
                progress.step();
            });
            advanceTo.accept(to);
        }
        return count;
    }
}
