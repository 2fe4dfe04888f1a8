package dev.watchpost.demo;

import dev.watchpost.demo.log.TicketEvent;
import dev.watchpost.demo.log.TicketLog;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Plays a log on the real clock, which signed webhooks need. Its times are moved so that it ends now. Most of it is
 * already in the desk, and its last rows arrive one by one as if they were happening.
 */
record LiveDesk(Host host, List<TicketEvent> toCome) {
    private static final int ROWS_PLAYED = 10;
    private static final Duration BETWEEN_ROWS = Duration.ofSeconds(3);

    static LiveDesk load(TicketLog log, Instant end, Duration shift, Host host) {
        long past = Math.max(0, log.count(end) - ROWS_PLAYED);
        try (Stream<TicketEvent> events = log.events(end)) {
            host.desk()
                    .load(
                            events.limit(past)
                                    .map(event -> moved(event, event.time().plus(shift), shift)),
                            () -> {});
        }
        try (Stream<TicketEvent> events = log.events(end)) {
            return new LiveDesk(
                    host,
                    events.skip(past)
                            .map(event -> moved(event, event.time().plus(shift), shift))
                            .toList());
        }
    }

    /** Scans the desk, plays the remaining rows, and then waits. Gives the number of rows played. */
    long playUntilInterrupted() {
        long played = 0;
        try {
            host.queueScans(Instant.now());
            for (TicketEvent event : toCome) {
                TimeUnit.MILLISECONDS.sleep(BETWEEN_ROWS.toMillis());
                host.runtime().publish(host.desk().apply(moved(event, Instant.now(), Duration.ZERO)));
                played++;
            }
            Thread.currentThread().join();
        } catch (InterruptedException expected) {
            // This is how the command is stopped. The flag stays clear, so that closing can wait for running work.
        }
        return played;
    }

    static TicketEvent moved(TicketEvent event, Instant time, Duration shift) {
        Instant opened = event.opened() == null ? null : event.opened().plus(shift);
        return new TicketEvent(event.ticket(), time, opened, event.isOpen(), event.role(), event.values());
    }
}
