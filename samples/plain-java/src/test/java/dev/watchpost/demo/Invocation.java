package dev.watchpost.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One run of the command in this JVM, and what it printed. */
record Invocation(int status, String out, String err) {
    private static final ObjectMapper JSON = new ObjectMapper();

    static Invocation of(Object... args) {
        return with(Map.of(), args);
    }

    static Invocation with(Map<String, String> variables, Object... args) {
        return on(InstantSource.system(), variables, args);
    }

    static Invocation on(InstantSource realClock, Map<String, String> variables, Object... args) {
        var out = new StringWriter();
        var err = new StringWriter();
        var environment = new Environment(
                variables, InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(err), realClock, false);
        int status = Demo.run(environment, Stream.of(args).map(String::valueOf).toArray(String[]::new));
        return new Invocation(status, out.toString(), err.toString());
    }

    Invocation succeeded() {
        assertThat(status).as(err).isZero();
        return this;
    }

    /** Each alert as its tag without the agent's name, a space and its subject. */
    List<String> flags() {
        return alerts().stream()
                .map(alert -> alert.substring(alert.indexOf('/') + 1))
                .toList();
    }

    /** The JSON lines of one type. It fails if any line of standard output is not JSON. */
    List<JsonNode> lines(String type) {
        return out.lines()
                .map(Invocation::parse)
                .filter(line -> line.get("type").asText().equals(type))
                .toList();
    }

    /** Each alert as its tag, a space and its subject. */
    List<String> alerts() {
        return lines("alert").stream()
                .map(line ->
                        line.get("tag").asText() + " " + line.get("subject").asText())
                .toList();
    }

    long count(String field) {
        List<JsonNode> summaries = lines("summary");
        return summaries.get(summaries.size() - 1).get(field).asLong();
    }

    private static JsonNode parse(String line) {
        try {
            return JSON.readTree(line);
        } catch (JsonProcessingException e) {
            throw new AssertionError("not a JSON line: " + line, e);
        }
    }
}
