package dev.watchpost.dispatch.health;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Counts the work that waits, over all tables. */
public interface BacklogTable {
    /**
     * Work that has not ended.
     *
     * @param oldestDue when the longest-waiting run, message or event that is due fell due
     */
    record Backlog(
            long queuedRuns,
            long runningRuns,
            long waitingMessages,
            long undeliveredMessages,
            long waitingEvents,
            @Nullable Instant oldestDue,
            OwedCounts owed) {}

    /** Of all tenants. */
    Backlog backlog(Instant now);

    /** Changes a row that means nothing, which fails on a store that only reads. It commits by itself, and so holds no lock. */
    void tryWriting();
}
