package dev.watchpost.store.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The next time that something is due, and the one task that serves it.
 *
 * @param agent empty for a timer of the whole tenant
 * @param trigger a trigger's key; empty likewise
 * @param spec what the due time was worked out from, so that a change to it shows; for a feed, its cursor
 * @param taskId null while the timer is not set
 */
public record TimerRow(
        String tenant,
        Task.Kind kind,
        String agent,
        String trigger,
        String spec,
        Instant dueAt,
        @Nullable String taskId) {

    /** The timer that the task serves, locked; empty if the task is stale. Ends the task with the transaction. */
    public static Optional<TimerRow> claim(Tx tx, Task task) {
        tx.complete(task);
        String[] key = task.key().split(" ", 2);
        return tx.table(TimerTable.class)
                .lockTimer(task.tenant(), task.kind(), key[0], key[1])
                .filter(timer -> task.id().equals(timer.taskId));
    }

    /** Leaves an agent with just these timers of a kind. One that is there with the same spec keeps its time. */
    public static void reconcile(Tx tx, String tenant, Task.Kind kind, String agent, List<TimerRow> wanted) {
        TimerTable table = tx.table(TimerTable.class);
        List<TimerRow> missing = new ArrayList<>(wanted);
        for (TimerRow stored : table.lockTimers(tenant, kind, agent)) {
            if (!missing.removeIf(timer -> timer.trigger.equals(stored.trigger) && timer.spec.equals(stored.spec))) {
                table.delete(stored);
                if (stored.taskId != null) {
                    tx.cancel(kind, stored.taskId);
                }
            }
        }
        missing.forEach(timer -> timer.set(tx, timer.dueAt));
    }

    /** Has a timer that belongs to no trigger go off by this time. Callers take turns under a lock of their own. */
    public static void wakeBy(Tx tx, String tenant, Task.Kind kind, String agent, Instant due) {
        TimerRow timer = tx.table(TimerTable.class)
                .lockTimer(tenant, kind, agent, "")
                .orElseGet(() -> new TimerRow(tenant, kind, agent, "", "", due, null));
        if (timer.taskId == null || timer.dueAt.isAfter(due)) {
            timer.reset(tx, due);
        }
    }

    /** Replaces the timer's task with one for this time or, given null, with none. */
    public void reset(Tx tx, @Nullable Instant due) {
        if (taskId != null) {
            tx.cancel(kind, taskId);
        }
        if (due == null) {
            save(tx, dueAt, null);
        } else {
            set(tx, due);
        }
    }

    public void set(Tx tx, Instant due) {
        save(tx, due, tx.schedule(kind, tenant, agent + " " + trigger, due));
    }

    public void save(Tx tx, Instant due, @Nullable String task) {
        tx.table(TimerTable.class).save(new TimerRow(tenant, kind, agent, trigger, spec, due, task));
    }
}
