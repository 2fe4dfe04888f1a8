package dev.watchpost.benchmarks.pipeline;

import java.time.Duration;

/** Takes numbered items, stores them, does them on its own threads, and tells a {@link Tally}. */
interface Engine extends AutoCloseable {
    int WORKERS = 8;

    /** Returns once the items from this number on, as many as {@link #batch()} says, are committed. */
    void submit(int first);

    default int batch() {
        return 1;
    }

    /** Submits a round, and gives the time from its start to its end that was spent waiting for nothing but a poll. */
    default Duration feed(Runnable submitAll, Tally tally) {
        submitAll.run();
        return Duration.ZERO;
    }

    @Override
    void close();
}
