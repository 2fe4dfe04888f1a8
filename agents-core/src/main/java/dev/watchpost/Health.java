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

    private Health(BacklogTable.Backlog backlog, @Nullable String problem) {
        this.backlog = backlog;
        this.problem = problem;
    }

    static Health of(BacklogTable.Backlog backlog) {
        return new Health(backlog, null);
    }

    static Health down(String problem) {
        return new Health(new BacklogTable.Backlog(0, 0, 0, 0, null, OwedCounts.NONE), problem);
    }

    /** Whether the store answered. If it did not, the counts are 0 and mean nothing. */
    public boolean storeUp() {
        return problem == null;
    }

    /** Why the store did not answer. */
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

    /** Messages that are yet to be sent or looked up. */
    public long waitingMessages() {
        return backlog.waitingMessages();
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

    /** Since when the longest-waiting work has been due. Far in the past, it means that the workers are stuck or too few. */
    public Optional<Instant> oldestWaiting() {
        return Optional.ofNullable(backlog.oldestDue());
    }

    @Override
    public String toString() {
        return "Health[" + (problem == null ? backlog : problem) + "]";
    }
}
