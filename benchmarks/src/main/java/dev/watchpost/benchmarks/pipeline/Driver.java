package dev.watchpost.benchmarks.pipeline;

import dev.watchpost.benchmarks.Server;
import dev.watchpost.benchmarks.Threads;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/** Puts rounds of load on one engine, which has a database of its own. */
final class Driver implements AutoCloseable {

    static final int CONNECTIONS = 16;
    private static final Duration PACE = Duration.ofMillis(10);

    /** One round at full speed. All but the rate are for one item. */
    record Round(double perSecond, double commits, double walBytes, double serverMicros, double jvmMicros) {}

    private final Server server;
    private final Tally tally = new Tally();
    private final Engine engine;
    private int next;

    Driver(Server server, BiFunction<DataSource, Tally, Engine> engines) {
        this.server = server;
        this.engine = engines.apply(server.newDatabase(CONNECTIONS), tally);
    }

    /** Submits items as fast as the engine takes them, and waits until it has done them all. */
    Round flood(int items, int publishers) {
        int first = reserve(items);
        Server.Work before = server.work();
        Duration cpuBefore = jvmCpu();
        long start = System.nanoTime();
        Duration polling = engine.feed(
                () -> Threads.share(
                        publishers, items / engine.batch(), index -> engine.submit(first + index * engine.batch())),
                tally);
        tally.await(items);
        long nanos = System.nanoTime() - start - polling.toNanos();
        Duration cpu = jvmCpu().minus(cpuBefore);
        Server.Work work = server.work().since(before);
        return new Round(
                items * 1e9 / nanos,
                (double) work.commits() / items,
                (double) work.walBytes() / items,
                work.cpu().toNanos() / 1e3 / items,
                cpu.toNanos() / 1e3 / items);
    }

    /**
     * Submits a hundred items a second, and gives the milliseconds until each started. They count from when the item was
     * to be submitted, so a stall also counts against the items that it held up.
     */
    Statistics trickle(int items) {
        int first = reserve(items);
        long start = System.nanoTime();
        for (int index = 0; index < items; index++) {
            long due = start + index * PACE.toNanos();
            while (System.nanoTime() < due) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            engine.submit(first + index);
        }
        tally.await(items);
        return new ListStatistics(IntStream.range(0, items)
                .mapToDouble(index -> (tally.startOf(first + index) - start - index * PACE.toNanos()) / 1e6)
                .toArray());
    }

    private int reserve(int items) {
        tally.clear();
        next += items;
        return next - items;
    }

    private static Duration jvmCpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    @Override
    public void close() {
        engine.close();
    }
}
