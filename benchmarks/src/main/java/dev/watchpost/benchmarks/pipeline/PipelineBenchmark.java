package dev.watchpost.benchmarks.pipeline;

import dev.watchpost.benchmarks.Figure;
import dev.watchpost.benchmarks.Jmh;
import dev.watchpost.benchmarks.Server;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.openjdk.jmh.util.Statistics;

/** Events a second from {@code publish} to a finished run, beside three engines whose tasks do nothing. */
public final class PipelineBenchmark {
    private final boolean smoke;
    private final Map<String, Figure> figures = new TreeMap<>();

    private PipelineBenchmark(boolean smoke) {
        this.smoke = smoke;
    }

    public static Map<String, Figure> measure(Jmh jmh) throws IOException {
        try (Server server = new Server()) {
            return new PipelineBenchmark(jmh.smoke()).measureOn(server);
        }
    }

    private Map<String, Figure> measureOn(Server server) {
        Figure bare;
        Figure single;
        try (Driver driver = new Driver(server, DbSchedulerEngine::new)) {
            bare = throughput("db_scheduler", driver, 4000, 4, 8);
            latency("db_scheduler", driver);
        }
        try (Driver driver =
                new Driver(server, (pool, tally) -> new WatchpostEngine(pool, tally, WatchpostEngine.Load.SINGLE))) {
            single = throughput("watchpost", driver, 2000, 8, 8);
            latency("watchpost", driver);
        }
        figures.put("pipeline", single.over(bare));
        try (Driver driver =
                new Driver(server, (pool, tally) -> new WatchpostEngine(pool, tally, WatchpostEngine.Load.TENANTS))) {
            figures.put(
                    "pipeline.tenants",
                    throughput("tenants", driver, 2000, 1, 6).over(bare));
        }
        try (Driver driver =
                new Driver(server, (pool, tally) -> new WatchpostEngine(pool, tally, WatchpostEngine.Load.BURSTS))) {
            figures.put(
                    "pipeline.burst", throughput("burst", driver, 10_000, 3, 8).over(bare));
        }
        try (Driver driver = new Driver(server, JobRunrEngine::new)) {
            figures.put("pipeline.jobrunr", single.over(throughput("jobrunr", driver, 3000, 2, 4)));
        }
        try (Driver driver = new Driver(server, DbosEngine::new)) {
            figures.put("pipeline.dbos", single.over(throughput("dbos", driver, 3000, 4, 6)));
        }
        return figures;
    }

    private Figure throughput(String name, Driver driver, int items, int warmUps, int count) {
        List<Driver.Round> rounds = rounds(warmUps, count, () -> driver.flood(smoke ? 200 : items));
        String id = "pipeline." + name;
        Figure rate = Figure.mean(rounds, Driver.Round::perSecond);
        figures.put(id + ".per_second", rate);
        figures.put(id + ".commits", Figure.mean(rounds, Driver.Round::commits));
        figures.put(id + ".wal_bytes", Figure.mean(rounds, Driver.Round::walBytes));
        figures.put(id + ".server_cpu.us", Figure.mean(rounds, Driver.Round::serverMicros));
        figures.put(id + ".jvm_cpu.us", Figure.mean(rounds, Driver.Round::jvmMicros));
        return rate;
    }

    private void latency(String name, Driver driver) {
        List<Statistics> rounds = rounds(0, 4, () -> driver.trickle(smoke ? 10 : 300));
        for (int percentile : List.of(50, 99)) {
            figures.put(
                    "pipeline." + name + ".p" + percentile + ".ms",
                    Figure.mean(rounds, millis -> millis.getPercentile(percentile)));
        }
    }

    private <T> List<T> rounds(int warmUps, int count, Supplier<T> round) {
        List<T> all = Stream.generate(round).limit(smoke ? 1 : warmUps + count).toList();
        return smoke ? all : all.subList(warmUps, all.size());
    }
}
