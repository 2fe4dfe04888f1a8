package dev.watchpost.store.internal;

import java.time.Duration;
import java.util.List;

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

    /** The runs that other nodes have left for one that can do them. */
    interface Offers {
        /** Whether this node can do any of them. */
        boolean any();

        /** Gives those a task that is due now. */
        List<Task> take();
    }

    /** Has the workers look for these as often as they poll. */
    default void watch(Offers offers) {}

    /** Takes no more tasks, waits for the running ones, and ends their heartbeats last. */
    void stop();
}
