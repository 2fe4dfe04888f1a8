package dev.watchpost.run.internal.owed;

import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.Tx;
import java.time.Instant;

/** A tenant's one timer for owed work, so that a backlog is rows and not tasks. */
final class OwedTimer {
    private OwedTimer() {}

    static void wakeBy(Tx tx, String tenant, Instant due) {
        TimerRow.wakeBy(tx, tenant, Task.Kind.OWED_WORK, "", due);
    }
}
