package dev.watchpost.benchmarks.pipeline;

import dev.watchpost.benchmarks.Figure;
import dev.watchpost.benchmarks.Jmh;
import dev.watchpost.benchmarks.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.openjdk.jmh.util.Statistics;

/** Events a second from {@code publish} to a finished run, beside three engines whose tasks do nothing. */
public final class PipelineBenchmark {
    private static final int PUBLISHERS = 4;
    private static final int MANY_PUBLISHERS = 32;

    /** The rate on SQLite of the release with stored format 1, as a share of db-scheduler's in the same run: 278 of 2,262. */
    private static final double FIRST_SQLITE_SHARE = 0.123;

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

    private Map<String, Figure> measureOn(Server server) throws IOException {
        Figure bare;
        Figure bareWide;
        Figure single;
        try (Driver driver = new Driver(server, DbSchedulerEngine::new)) {
            bare = throughput("db_scheduler", driver, 4000, 4, 8);
            bareWide = throughput("db_scheduler.wide", driver, MANY_PUBLISHERS, 4000, 1, 6);
            latency("db_scheduler", driver);
        }
        try (Driver driver = watchpost(server, WatchpostEngine.Load.SINGLE)) {
            single = throughput("watchpost", driver, 4000, 8, 8);
            figures.put("pipeline", single.over(bare));
            figures.put(
                    "pipeline.wide",
                    throughput("wide", driver, MANY_PUBLISHERS, 4000, 1, 6).over(bareWide));
            latency("watchpost", driver);
        }
        try (Driver driver = watchpost(server, WatchpostEngine.Load.ALERTS)) {
            figures.put(
                    "pipeline.alerts", throughput("alerts", driver, 4000, 3, 6).over(single));
        }
        try (Driver driver = watchpost(server, WatchpostEngine.Load.TENANTS)) {
            figures.put(
                    "pipeline.tenants",
                    throughput("tenants", driver, 2000, 1, 6).over(bare));
        }
        try (Driver driver = watchpost(server, WatchpostEngine.Load.BURSTS)) {
            figures.put(
                    "pipeline.burst", throughput("burst", driver, 20_000, 3, 8).over(bare));
        }
        Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("benchmarks/target")), "sqlite");
        try (Driver driver = new Driver(server, (unused, tally) -> WatchpostEngine.onSqlite(folder, tally))) {
            Figure share = throughput("sqlite", driver, 2000, 2, 6).over(bare);
            figures.put("pipeline.sqlite", share.over(Figure.single(FIRST_SQLITE_SHARE)));
        }
        try (FairWait fairness = new FairWait(server.newDatabase(Driver.CONNECTIONS))) {
            figures.put("fair.wait", fairness.measure(smoke ? 3 : 100));
        }
        try (Driver driver = new Driver(server, JobRunrEngine::new)) {
            figures.put("pipeline.jobrunr", single.over(throughput("jobrunr", driver, 3000, 2, 4)));
        }
        try (Driver driver = new Driver(server, DbosEngine::new)) {
            figures.put("pipeline.dbos", single.over(throughput("dbos", driver, 3000, 4, 6)));
        }
        return figures;
    }

    private static Driver watchpost(Server server, WatchpostEngine.Load load) {
        return new Driver(server, (pool, tally) -> new WatchpostEngine(pool, tally, load));
    }

    private Figure throughput(String name, Driver driver, int items, int warmUps, int count) {
        return throughput(name, driver, PUBLISHERS, items, warmUps, count);
    }

    private Figure throughput(String name, Driver driver, int publishers, int items, int warmUps, int count) {
        List<Driver.Round> rounds = rounds(warmUps, count, () -> driver.flood(smoke ? 200 : items, publishers));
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
