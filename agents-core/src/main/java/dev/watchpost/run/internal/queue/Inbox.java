package dev.watchpost.run.internal.queue;

import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.Tx;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the runs that events and retries queue wait until they are due and have been looked at. They have no task each:
 * one task serves an agent's whole inbox, so a backlog is rows, and holds up no other agent.
 *
 * <p>One lock for each agent orders all changes to its inbox. It comes after the tenant's lock on runs.
 */
public final class Inbox {
    private Inbox() {}

    /** The caller's next act must be a statement. */
    public static void lock(Tx tx, String tenant, String agent) {
        tx.lockBeforeNextStatement("inbox", tenant, agent);
    }

    /**
     * Stores new runs of one agent.
     *
     * @param wakesAt when the inbox is next looked at, if the caller has read that under the lock
     */
    public static void add(Tx tx, List<RunRow> runs, @Nullable Instant wakesAt) {
        runs.stream()
                .min(Comparator.comparing(run -> run.dueAt))
                .filter(first -> wakesAt == null || wakesAt.isAfter(first.dueAt))
                .ifPresent(first -> wakeBy(tx, first));
        runs.forEach(run -> run.taskId = RunRow.IN_INBOX);
        tx.table(RunTable.class).insert(runs);
    }

    /** Sees to it that the inbox is looked at when this run of it is due. */
    public static void wakeBy(Tx tx, RunRow run) {
        lock(tx, run.tenant, run.agent);
        TimerRow.wakeBy(tx, run.tenant, Task.Kind.INBOX, run.agent, run.dueAt);
    }
}
