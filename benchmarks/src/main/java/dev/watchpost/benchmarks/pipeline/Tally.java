package dev.watchpost.benchmarks.pipeline;

import static java.util.Objects.requireNonNull;

import dev.watchpost.benchmarks.Checks;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** What an engine has started and finished. Each item must be finished exactly once. */
public final class Tally {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Map<Integer, Long> startedAt = new ConcurrentHashMap<>();
    private final Queue<String> faults = new ConcurrentLinkedQueue<>();
    private final Semaphore finished = new Semaphore(0);

    void started(int item) {
        if (startedAt.put(item, System.nanoTime()) != null) {
            fault("item " + item + " was started twice");
        }
    }

    void finished(int items) {
        finished.release(items);
    }

    /** The whole of a task that does nothing. It is public because JobRunr calls it by its name. */
    public void done(int item) {
        started(item);
        finished(1);
    }

    void fault(String fault) {
        faults.add(fault);
    }

    /** In the units of {@link System#nanoTime}. */
    long startOf(int item) {
        return requireNonNull(startedAt.get(item));
    }

    long awaitFirstStart() {
        acquire(1);
        finished.release();
        return Collections.min(startedAt.values());
    }

    void clear() {
        startedAt.clear();
    }

    void await(int items) {
        acquire(items);
        Checks.same("items finished beyond those submitted", 0, finished.availablePermits());
        Checks.same("faults", List.of(), List.copyOf(faults));
    }

    private void acquire(int items) {
        try {
            Checks.same(
                    "all " + items + " items finished",
                    true,
                    finished.tryAcquire(items, PATIENCE.toSeconds(), TimeUnit.SECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
