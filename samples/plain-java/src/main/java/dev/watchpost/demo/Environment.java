package dev.watchpost.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.PrintWriter;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;

/**
 * What the command is given by its process.
 *
 * @param realClock times the wait for messages to get out
 * @param terminal whether standard error can redraw a line
 */
record Environment(
        Map<String, String> variables,
        InputStream in,
        PrintWriter out,
        PrintWriter err,
        InstantSource realClock,
        boolean terminal) {
    static Environment ofThisProcess() {
        return new Environment(
                System.getenv(),
                System.in,
                new PrintWriter(System.out, true, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                InstantSource.system(),
                Boolean.getBoolean("watchpost.demo.terminal"));
    }

    Environment withoutVariables() {
        return new Environment(Map.of(), in, out, err, realClock, terminal);
    }

    Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    @Override
    public String toString() {
        return "Environment"; // The variables hold secrets.
    }
}
