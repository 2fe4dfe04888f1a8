package dev.watchpost.demo;

import dev.watchpost.demo.log.TicketEvent;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.demo.output.Output;
import dev.watchpost.demo.output.Progress;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "scan",
        description = "Loads the log up to --at (default: now) and runs each agent once on all tickets.")
final class ScanCommand implements Callable<Integer> {
    private final Demo demo;

    @Mixin
    private HostOptions options = new HostOptions();

    @Mixin
    private DataOptions data = new DataOptions();

    ScanCommand(Demo demo) {
        this.demo = demo;
    }

    @Override
    public Integer call() {
        Output output = demo.newOutput();
        // The clock is the real one whatever --at says: leases that a killed process holds run out in real time.
        InstantSource clock = InstantSource.system();
        Instant at = options.log.at().orElseGet(clock::instant);
        if (data.isGiven()) {
            try (Host host = new Host(
                    options, data, demo.environment(), output, clock, runtime -> runtime.schedulesEnabled(false))) {
                host.runtime().start();
                host.scan(at);
                return host.finish(0);
            }
        }
        try (TicketLog log = options.log.read(output);
                Host host = new Host(
                        options, demo.environment(), output, clock, runtime -> runtime.schedulesEnabled(false))) {
            if (log.start().filter(at::isBefore).isPresent()) {
                output.notice("The log starts after " + at + ", so there are no tickets to scan.");
            }
            try (Progress progress = output.progress("Loading", log.count(at));
                    Stream<TicketEvent> events = log.events(at)) {
                host.desk().load(events, progress::step);
            }
            host.runtime().start();
            host.scan(at);
            return host.finish(0);
        }
    }
}
