package dev.watchpost.benchmarks;

import com.sun.management.ThreadMXBean;
import dev.watchpost.routing.InboundMessage;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.RunnerException;

/** The time to route one real message, beside two Aho-Corasick libraries and a loop over {@code contains}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 6, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(2)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, then calls setUp.
public class RouterBenchmark {
    @Param({"short", "long", "unicode"})
    public String workload;

    private Routers routers;
    private InboundMessage[] messages;
    private int next;

    static Map<String, Figure> measure(Jmh jmh) throws RunnerException {
        Jmh.Scores nanos = jmh.run(RouterBenchmark.class, options -> options);
        Map<String, Figure> figures = new LinkedHashMap<>();
        for (String name : List.of("short", "long", "unicode")) {
            Map<String, String> data = Map.of("workload", name);
            Figure peer = nanos.of("ahoCorasick", data).orLower(nanos.of("doubleArrayTrie", data));
            figures.put("router." + name, peer.over(nanos.of("watchpost", data)));
            figures.put("router." + name + ".watchpost.ns", nanos.of("watchpost", data));
            figures.put("router." + name + ".explain", peer.over(nanos.of("explain", data)));
        }
        figures.put("router.naive", overContainsLoop(nanos, "short"));
        figures.put("router.long.naive", overContainsLoop(nanos, "long"));
        figures.put("router.bytes", Figure.single(bytesPerAsciiMessage()));
        return figures;
    }

    private static Figure overContainsLoop(Jmh.Scores nanos, String workload) {
        Map<String, String> data = Map.of("workload", workload);
        return nanos.of("containsLoop", data).over(nanos.of("watchpost", data));
    }

    private static double bytesPerAsciiMessage() {
        RouterWorkload data = RouterWorkload.named("short");
        Routers routers = new Routers(data);
        InboundMessage[] ascii = data.messages().stream()
                .filter(text -> text.chars().allMatch(c -> c < 0x80))
                .map(Routers::message)
                .toArray(InboundMessage[]::new);
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long before = threads.getCurrentThreadAllocatedBytes();
        for (InboundMessage message : ascii) {
            routers.watchpost(message);
        }
        return (double) (threads.getCurrentThreadAllocatedBytes() - before) / ascii.length;
    }

    @Setup
    public void setUp() {
        RouterWorkload data = RouterWorkload.named(workload);
        routers = new Routers(data);
        messages = data.messages().stream().map(Routers::message).toArray(InboundMessage[]::new);
    }

    @Benchmark
    public String watchpost() {
        return routers.watchpost(nextMessage());
    }

    @Benchmark
    public String explain() {
        return routers.explained(nextMessage());
    }

    @Benchmark
    public String ahoCorasick() {
        return routers.ahoCorasick(nextMessage().text());
    }

    @Benchmark
    public String doubleArrayTrie() {
        return routers.doubleArrayTrie(nextMessage().text());
    }

    @Benchmark
    public String containsLoop() {
        return routers.containsLoop(nextMessage().text());
    }

    private InboundMessage nextMessage() {
        next = next + 1 == messages.length ? 0 : next + 1;
        return messages[next];
    }
}
