package dev.watchpost.run.internal.owed;

import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.TimerTable;
import dev.watchpost.store.internal.Tx;
import java.time.Instant;

/** A tenant's one timer for owed work, so that a backlog is rows and not tasks. */
final class OwedTimer {
    private OwedTimer() {}

    static void wakeBy(Tx tx, String tenant, Instant due) {
        TimerRow timer = tx.table(TimerTable.class)
                .lockTimer(tenant, Task.Kind.OWED_WORK, "", "")
                .orElseGet(() -> new TimerRow(tenant, Task.Kind.OWED_WORK, "", "", "", due, null));
        String task = timer.taskId();
        if (task == null) {
            timer.set(tx, due);
        } else if (timer.dueAt().isAfter(due)) {
            tx.cancel(Task.Kind.OWED_WORK, task);
            timer.set(tx, due);
        }
    }
}
