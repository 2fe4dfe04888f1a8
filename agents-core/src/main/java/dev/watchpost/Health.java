package dev.watchpost;

import dev.watchpost.dispatch.health.BacklogTable;
import dev.watchpost.dispatch.health.OwedCounts;
import dev.watchpost.run.Runs;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How the store and the queue are, over all tenants and nodes, at one moment. Immutable. */
public final class Health {
    private final BacklogTable.Backlog backlog;
    private final @Nullable String problem;

    private final int abandonedThreads;

    private Health(BacklogTable.Backlog backlog, @Nullable String problem, int abandonedThreads) {
        this.backlog = backlog;
        this.problem = problem;
        this.abandonedThreads = abandonedThreads;
    }

    static Health of(BacklogTable.Backlog backlog, int abandonedThreads) {
        return new Health(backlog, null, abandonedThreads);
    }

    static Health down(String problem, int abandonedThreads) {
        return new Health(new BacklogTable.Backlog(0, 0, 0, 0, 0, null, OwedCounts.NONE), problem, abandonedThreads);
    }

    /** Whether the store took a write and answered, in time. If it did not, its counts are 0 and mean nothing. */
    public boolean storeUp() {
        return problem == null;
    }

    /** Why the store is not up. */
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /** Runs that wait for their time, an earlier run or a worker. */
    public long queuedRuns() {
        return backlog.queuedRuns();
    }

    /** Runs that have a worker, or had one that has not been found dead yet. */
    public long runningRuns() {
        return backlog.runningRuns();
    }

    /** Messages that are yet to be sent or looked up, but for parked ones between their tries. */
    public long waitingMessages() {
        return backlog.waitingMessages();
    }

    /** Messages that failed and that nobody has dealt with: parked, rejected or in doubt. */
    public long undeliveredMessages() {
        return backlog.undeliveredMessages();
    }

    /** Threads of this node that are still inside a call which was given up on. Only the callee or a restart frees them. */
    public int abandonedThreads() {
        return abandonedThreads;
    }

    /** All work that waits: runs, messages, events that a host's own transaction stored, and owed work that is due. */
    public long queueDepth() {
        return backlog.queuedRuns() + backlog.waitingMessages() + backlog.waitingEvents();
    }

    /** Work that a run has left undone, and that will be tried again by itself. See {@link Runs#owed}. */
    public long owedWork() {
        return backlog.owed().owed();
    }

    /** Work that a run has left undone, and that waits for a person. */
    public long parkedWork() {
        return backlog.owed().parked();
    }

    /** The dependencies that work is waiting for, each with its tenant, as in {@code acme: tool crm}. */
    public List<String> openBreakers() {
        return backlog.owed().openBreakers();
    }

    /**
     * Since when the longest-waiting work has been due. Far in the past, it means that a notifier is away, or that the
     * workers are stuck or too few.
     */
    public Optional<Instant> oldestWaiting() {
        return Optional.ofNullable(backlog.oldestDue());
    }

    @Override
    public String toString() {
        return "Health[" + (problem == null ? backlog : problem) + ", abandonedThreads=" + abandonedThreads + "]";
    }
}
