package dev.watchpost.demo;

import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.demo.output.Output;
import dev.watchpost.time.SimulatedClock;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "replay",
        description = "Feeds the log, or a part of it, as ticket_updated events on a simulated clock.")
final class ReplayCommand implements Callable<Integer> {
    private final Demo demo;

    @Mixin
    private HostOptions options = new HostOptions();

    @Mixin
    private PeriodOptions period = new PeriodOptions();

    ReplayCommand(Demo demo) {
        this.demo = demo;
    }

    @Override
    public Integer call() {
        Output output = demo.newOutput();
        try (TicketLog log = options.log.read(output)) {
            PeriodOptions.Period part = period.of(log, options.log);
            SimulatedClock clock = SimulatedClock.withRealPauses(part.from());
            try (Host host = new Host(options, demo.environment(), output, clock, UnaryOperator.identity())) {
                host.startForReplay(part.to());
                return host.finish(host.replay(log, part.to(), clock));
            }
        }
    }
}
