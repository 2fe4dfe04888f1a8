package dev.watchpost.demo;

import dev.watchpost.demo.log.Mapping;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.demo.output.Output;
import dev.watchpost.error.InvalidInputException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which log to read, and up to when. */
final class LogOptions {
    @Option(
            names = "--tickets",
            paramLabel = "FILE",
            description = "A CSV export, or .csv.gz, with one row per ticket event. Default: a made-up bank's.")
    private @Nullable Path tickets;

    @Option(names = "--mapping", paramLabel = "FILE", description = "A JSON file that says which column is which.")
    private @Nullable Path mappingFile;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "An ISO date and time; without an offset, in the mapping's zone.")
    private @Nullable String at;

    private @Nullable Mapping mapping;

    Mapping mapping() {
        if (mapping == null) {
            mapping = mappingFile != null
                    ? Mapping.read(mappingFile)
                    : tickets == null ? Bundled.mapping() : Mapping.defaults();
        }
        return mapping;
    }

    Optional<Instant> at() {
        return Optional.ofNullable(at).map(text -> mapping().instant("--at", text));
    }

    void requireNone() {
        if (tickets != null) {
            throw new InvalidInputException("--tickets", "cannot be combined with --data");
        }
    }

    /** Reads the whole log, which the caller closes, and passes on any doubts about it. */
    TicketLog read(Output output) {
        if (tickets == null) {
            output.notice("The tickets are those of a made-up bank. Give your own with --tickets.");
        }
        TicketLog log = tickets == null ? Bundled.log(mapping()) : TicketLog.read(tickets, mapping());
        log.doubts().forEach(output::notice);
        return log;
    }
}
