package dev.watchpost.it.guards;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.api.BugDetectors;
import com.code_intelligence.jazzer.api.SilentCloseable;
import com.code_intelligence.jazzer.junit.FuzzTest;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Jazzer's target. A JVM can fuzz only one and is slow to instrument, so an input's first byte chooses its parser. An
 * ordinary build leaves this out: Jazzer's agent would instrument every other test in the JVM.
 * docs/reference/security.md has the command.
 */
class Fuzzer {
    private static final List<Parser> PARSERS = List.of(Parser.values());
    private static final Pattern CHOSEN = Pattern.compile(System.getProperty("fuzz.parsers", ".*"));
    private static final Duration TIME_EACH = Duration.ofSeconds(Long.getLong("fuzz.seconds", 20));
    private static final Map<Parser, Tally> TALLIES = new EnumMap<>(Parser.class);

    private record Tally(long inputs, Duration time) {
        /** A parser's first input loads its classes, so its time is not counted. */
        static final Tally FIRST = new Tally(1, Duration.ZERO);

        Tally plus(Duration taken) {
            return new Tally(inputs + 1, time.plus(taken));
        }
    }

    static Stream<byte[]> examples() {
        return PARSERS.stream()
                .filter(Fuzzer::isDue)
                .flatMap(parser -> parser.examples().stream().map(example -> (char) PARSERS.indexOf(parser) + example))
                .map(input -> input.getBytes(UTF_8));
    }

    @MethodSource("examples")
    @FuzzTest(maxDuration = "8m")
    void fuzz(byte[] input) {
        if (input.length > 0) {
            Parser parser = PARSERS.get(Math.floorMod(input[0], PARSERS.size()));
            if (isDue(parser)) {
                run(parser, new String(input, 1, input.length - 1, UTF_8));
            }
        }
    }

    /** Without a limit for each, the slow parsers would take all the time. */
    private static boolean isDue(Parser parser) {
        return CHOSEN.matcher(parser.name()).matches()
                && TALLIES.getOrDefault(parser, Tally.FIRST).time().compareTo(TIME_EACH) < 0;
    }

    private static void run(Parser parser, String input) {
        // Jazzer reports any connection as a fault, and two parsers are reached through a canned server on loopback.
        SilentCloseable loopback = BugDetectors.allowNetworkConnections(
                (host, port) -> host.equals("127.0.0.1") || host.equals("localhost"));
        long start = System.nanoTime();
        try (loopback) {
            parser.accepts(input);
        }
        Duration taken = Duration.ofNanos(System.nanoTime() - start);
        TALLIES.merge(parser, Tally.FIRST, (tally, unused) -> tally.plus(taken));
    }

    @AfterAll
    static void report() {
        TALLIES.forEach((parser, tally) -> System.out.printf(
                "%s: %d inputs in %d s%n", parser, tally.inputs(), tally.time().toSeconds()));
    }
}
