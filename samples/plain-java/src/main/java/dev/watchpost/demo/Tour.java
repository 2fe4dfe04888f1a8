package dev.watchpost.demo;

import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.demo.output.Output;
import dev.watchpost.time.SimulatedClock;
import java.time.Instant;
import java.util.function.UnaryOperator;

/** What the command does with no arguments: replays the made-up desk, then scans it to show that nothing repeats. */
final class Tour {
    private Tour() {}

    static int give(Environment environment, Output output) {
        var defaults = new HostOptions();
        // A first look must not post to a workspace whose token happens to be set.
        Environment sealed = environment.withoutVariables();
        try (TicketLog log = defaults.log.read(output)) {
            Instant end = log.end().orElseThrow();
            SimulatedClock clock = SimulatedClock.at(log.start().orElseThrow());
            try (Host host = new Host(defaults, sealed, output, clock, UnaryOperator.identity())) {
                host.startForReplay(end);
                output.notice("\nReplaying " + log.count(end) + " ticket events on a simulated clock:\n\n");
                long events = host.replay(log, end, clock);
                long told = host.alerts();
                host.scan(end);
                output.notice("\nScanned every ticket again. New alerts: " + (host.alerts() - told) + ".");
                return host.finish(events);
            }
        }
    }
}
