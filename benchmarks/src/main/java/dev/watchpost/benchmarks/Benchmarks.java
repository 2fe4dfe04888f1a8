package dev.watchpost.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.benchmarks.loop.LoopBenchmark;
import dev.watchpost.benchmarks.pipeline.PipelineBenchmark;
import dev.watchpost.benchmarks.plans.Plans;
import dev.watchpost.benchmarks.scale.Footprint;
import dev.watchpost.benchmarks.scale.ScaleBenchmark;
import dev.watchpost.benchmarks.similar.SimilarBenchmark;
import dev.watchpost.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Runs the suites named, from the project's root, and adds their figures to {@code ratios.json}. */
public final class Benchmarks {
    private static final Path RATIOS = Path.of("benchmarks/target/ratios.json");
    private static final Map<String, Suite> SUITES = new TreeMap<>(Map.of(
            "router",
            RouterBenchmark::measure,
            "triggers",
            TriggersBenchmark::measure,
            "ledger",
            LedgerBenchmark::measure,
            "loop",
            LoopBenchmark::measure,
            "pipeline",
            PipelineBenchmark::measure,
            "scale",
            ScaleBenchmark::measure,
            "footprint",
            Footprint::measure,
            "plans",
            Plans::measure,
            "similar",
            SimilarBenchmark::measure));

    private Benchmarks() {}

    public static void main(String[] args) throws Exception {
        List<String> names = new ArrayList<>(List.of(args));
        boolean smoke = names.remove("--smoke");
        if (!SUITES.keySet().containsAll(names)) {
            System.err.println("usage: benchmarks/run [--smoke] [" + String.join("|", SUITES.keySet()) + "]...");
            System.exit(2);
        }
        for (String name : names.isEmpty() ? SUITES.keySet() : names) {
            Map<String, Figure> figures = requireNonNull(SUITES.get(name)).measure(new Jmh(smoke));
            if (smoke) {
                System.out.println(name + ": the answers agree, and these can be measured: " + figures.keySet());
            } else {
                figures.forEach((id, figure) -> System.out.printf(Locale.ROOT, "%-48s %s%n", id, figure));
                save(figures);
            }
        }
        // Some of the peers leave threads behind.
        System.exit(0);
    }

    /** Keeps the figures of the suites that did not run this time. */
    private static void save(Map<String, Figure> figures) throws IOException {
        ObjectNode ratios = Files.exists(RATIOS) ? (ObjectNode) Json.parse(Files.readString(RATIOS)) : Json.object();
        figures.forEach((id, figure) -> {
            ratios.put(id, figure.value()).remove(id + ".error");
            if (figure.error() > 0) {
                ratios.put(id + ".error", figure.error());
            }
        });
        Files.writeString(RATIOS, ratios.toPrettyString() + "\n");
    }
}
