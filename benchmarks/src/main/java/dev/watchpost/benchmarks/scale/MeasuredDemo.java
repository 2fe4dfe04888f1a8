package dev.watchpost.benchmarks.scale;

import dev.watchpost.demo.Demo;
import dev.watchpost.internal.Json;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.DoubleAccumulator;

/** The demo command, followed by a line that tells the CPU time of the thread that replays, and the peak live heap. */
public final class MeasuredDemo {
    private static final int SECONDS_BETWEEN_SAMPLES = 3;

    private MeasuredDemo() {}

    public static void main(String[] args) {
        long replaying = Thread.currentThread().getId();
        DoubleAccumulator peak = new DoubleAccumulator(Math::max, 0);
        Future<?> unused = Executors.newSingleThreadScheduledExecutor()
                .scheduleWithFixedDelay(
                        () -> peak.accumulate(Jvm.liveHeap()), 1, SECONDS_BETWEEN_SAMPLES, TimeUnit.SECONDS);
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> System.out.println(Json.object()
                        .put("type", "cost")
                        .put("cpuMicros", ManagementFactory.getThreadMXBean().getThreadCpuTime(replaying) / 1000)
                        .put("heap", peak.get()))));
        Demo.main(args);
    }
}
