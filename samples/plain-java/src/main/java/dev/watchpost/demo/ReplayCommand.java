package dev.watchpost.demo;

import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.demo.output.Output;
import dev.watchpost.time.SimulatedClock;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "replay", description = "Feeds the log, up to --at, as ticket_updated events on a simulated clock.")
final class ReplayCommand implements Callable<Integer> {
    private final Demo demo;

    @Mixin
    private HostOptions options = new HostOptions();

    ReplayCommand(Demo demo) {
        this.demo = demo;
    }

    @Override
    public Integer call() {
        Output output = demo.newOutput();
        Optional<Instant> at = options.log.at();
        try (TicketLog log = options.log.read(output)) {
            Instant end = at.or(log::end).orElseGet(Instant::now);
            SimulatedClock clock = SimulatedClock.withRealPauses(
                    log.start().filter(end::isAfter).orElse(end));
            try (Host host = new Host(options, demo.environment(), output, clock, UnaryOperator.identity())) {
                host.startAlone();
                return host.finish(host.replay(log, end, clock));
            }
        }
    }
}
