package dev.watchpost.benchmarks.scale;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.benchmarks.Checks;
import dev.watchpost.benchmarks.Figure;
import dev.watchpost.benchmarks.Jmh;
import dev.watchpost.internal.Json;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** The demo's replay of a real help desk's log in watched mode: once, and with ten copies of every ticket. */
public final class ScaleBenchmark {
    private static final Path TICKETS = Path.of("../shared/data/tickets");
    private static final int COPIES = 10;
    private static final int SMOKE_EVENTS = 1000;

    private record Replay(long events, long modelRuns, Set<String> alerts, Figure microsPerEvent, Figure heap) {}

    private ScaleBenchmark() {}

    public static Map<String, Figure> measure(Jmh jmh) throws IOException, InterruptedException {
        long events = jmh.smoke() ? SMOKE_EVENTS : Long.MAX_VALUE;
        Replay once = replay(1, events);
        Replay tenfold = replay(COPIES, events);
        Set<String> copied = once.alerts().stream()
                .flatMap(alert -> IntStream.range(0, COPIES).mapToObj(copy -> copy + alert.substring(1)))
                .collect(Collectors.toSet());
        Checks.same("whether the log gave alerts", true, !copied.isEmpty());
        Checks.same("whether each copy got the alerts of the original", true, copied.equals(tenfold.alerts()));
        return new TreeMap<>(Map.of(
                "economy", Figure.single((double) once.events() / once.modelRuns()),
                "economy.model_runs", Figure.single((double) once.modelRuns()),
                "economy.alerts", Figure.single(once.alerts().size()),
                "scale.time", tenfold.microsPerEvent().over(once.microsPerEvent()),
                "scale.time.once.us", once.microsPerEvent(),
                "scale.heap", tenfold.heap().over(once.heap()),
                "scale.heap.once.mib", once.heap()));
    }

    private static Replay replay(int copies, long events) throws IOException, InterruptedException {
        Path log = Files.createTempFile("tickets", ".csv");
        try (LoopbackModelServer model =
                LoopbackModelServer.start(ScriptedModel.reacting(ScaleBenchmark::alertOnEachRow))) {
            writeLog(log, copies, events);
            Map<String, List<JsonNode>> lines = Jvm.run(
                            MeasuredDemo.class,
                            "replay",
                            "--json",
                            "--tickets=" + log,
                            "--mapping=" + TICKETS.resolve("uci.mapping.json"),
                            "--agent=ownership-watcher",
                            "--model=openai:scripted",
                            "--model-url=" + model.openAiUrl())
                    .stream()
                    .collect(Collectors.groupingBy(line -> line.path("type").asText()));
            JsonNode summary = requireNonNull(lines.get("summary")).get(0);
            JsonNode cost = requireNonNull(lines.get("cost")).get(0);
            return new Replay(
                    summary.path("events").asLong(),
                    summary.path("modelRuns").asLong(),
                    lines.getOrDefault("alert", List.of()).stream()
                            .map(alert -> alert.path("subject").asText() + " "
                                    + alert.path("tag").asText())
                            .collect(Collectors.toSet()),
                    Figure.single(cost.path("cpuMicros").asDouble()
                            / summary.path("events").asLong()),
                    Figure.single(cost.path("heap").asDouble()));
        } finally {
            Files.delete(log);
        }
    }

    /** Each row starts with its ticket's id, in front of which goes the number of the copy. */
    private static void writeLog(Path log, int copies, long events) throws IOException {
        try (InputStream zipped = Files.newInputStream(TICKETS.resolve("uci-servicenow-incidents.csv.gz"));
                PrintWriter out = new PrintWriter(Files.newBufferedWriter(log))) {
            String text = new String(new GZIPInputStream(zipped).readAllBytes(), StandardCharsets.UTF_8);
            text.lines().limit(1).forEach(out::println);
            text.lines()
                    .skip(1)
                    .limit(events)
                    .forEach(row -> IntStream.range(0, copies).forEach(copy -> out.println(copy + row)));
        }
    }

    private static ScriptedReply alertOnEachRow(ScriptedTurn turn) {
        if (!turn.answers().isEmpty()) {
            return ScriptedReply.say("Done.");
        }
        return ScriptedReply.callEach(
                "alert_conversation",
                Json.parse(turn.input())
                        .path("watch_rows")
                        .valueStream()
                        .map(row -> Map.of(
                                "conversationId",
                                row.path("subject").asText(),
                                "tag",
                                row.path("tag").asText(),
                                "title",
                                "Many hands",
                                "summary",
                                "Several people have had it."))
                        .toList());
    }
}
