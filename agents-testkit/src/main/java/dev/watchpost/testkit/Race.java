package dev.watchpost.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Starts several contenders at the same moment, for the contract suites. */
final class Race {
    private Race() {}

    /** What each contender, numbered from 0, returned. Fails if one throws or they take over a minute. */
    static <T> List<T> run(int contenders, IntFunction<T> contender) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(contenders);
        try {
            CyclicBarrier start = new CyclicBarrier(contenders);
            List<Callable<T>> calls = IntStream.range(0, contenders)
                    .<Callable<T>>mapToObj(number -> () -> {
                        start.await();
                        return contender.apply(number);
                    })
                    .toList();
            List<T> results = new ArrayList<>();
            for (Future<T> result : threads.invokeAll(calls, 1, TimeUnit.MINUTES)) {
                results.add(result.get());
            }
            return results;
        } finally {
            threads.shutdownNow();
        }
    }
}
