package dev.watchpost.demo;

import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.error.InvalidInputException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which part of a log to play. */
final class PeriodOptions {
    record Period(Instant from, Instant to) {}

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "Start here; earlier rows fill the ticket database and wake nothing. Default: the first row.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "End here, as --at does. Default: the last row.")
    private @Nullable String to;

    Period of(TicketLog log, LogOptions options) {
        if (to != null && options.at().isPresent()) {
            throw new InvalidInputException("--to", "says the same as --at; give only one");
        }
        Instant end = Optional.ofNullable(to)
                .map(text -> options.mapping().instant("--to", text))
                .or(options::at)
                .or(log::end)
                .orElseGet(Instant::now);
        Instant start = from == null
                ? log.start().filter(end::isAfter).orElse(end)
                : options.mapping().instant("--from", from);
        if (start.isAfter(end)) {
            throw new InvalidInputException("--from", "is after the end, which is " + end);
        }
        return new Period(start, end);
    }
}
