package dev.watchpost.benchmarks;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Spreads numbered work over threads. */
public final class Threads {
    private Threads() {}

    /** Does the work for each number below the count, and returns when all is done or throws what one threw. */
    public static void share(int threads, int count, IntConsumer work) {
        AtomicInteger next = new AtomicInteger();
        Runnable take = () -> {
            for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                work.accept(index);
            }
        };
        CompletableFuture.allOf(Stream.generate(
                                () -> CompletableFuture.runAsync(take, task -> new Thread(task).start()))
                        .limit(threads)
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }
}
