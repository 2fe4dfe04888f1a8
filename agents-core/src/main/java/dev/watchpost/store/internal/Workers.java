package dev.watchpost.store.internal;

import java.time.Duration;

/** The threads, if any, that do a node's tasks. */
public interface Workers {
    /**
     * How a node works.
     *
     * @param runThreads how many runs this node works on at once; with none, it does no tasks at all
     * @param lease how long a silent node keeps its tasks
     * @param drain how long a stop waits for running tasks before it interrupts them
     */
    record Options(int runThreads, Duration pollInterval, Duration lease, Duration drain) {}

    /** Takes no more tasks, waits for the running ones, and ends their heartbeats last. */
    void stop();
}
