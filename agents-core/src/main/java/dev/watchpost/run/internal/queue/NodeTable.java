package dev.watchpost.run.internal.queue;

import java.util.List;

/** The count of nodes, and the runs that wait for another. */
public interface NodeTable {
    /** A version of an agent that has runs at {@link RunRow.Gate#NODE}. */
    record Offer(String tenant, String agent, int version) {}

    /** Counts the start of a node, and gives the count, which orders nodes without their clocks. */
    long started();

    void stopped();

    /** How many have started and not stopped. One that crashed counts for ever, which only makes a failure come later. */
    long mayBeUp();

    List<Offer> offers();

    /** Their ids, oldest first. */
    List<String> runsOn(Offer offer, int limit);
}
