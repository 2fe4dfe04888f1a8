package dev.watchpost.dispatch.retention;

import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.Tx;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** Removes what is old, in small batches. */
public record Retention(Storage storage, InstantSource clock, Duration period) {
    private static final Duration INTERVAL = Duration.ofHours(6);
    private static final int BATCH = 500;

    public void admit(Tx tx, String tenant) {
        TimerRow timer = new TimerRow(
                tenant, Task.Kind.RETENTION, "", "", "", clock.instant().plus(INTERVAL), null);
        TimerRow.reconcile(tx, tenant, Task.Kind.RETENTION, "", List.of(timer));
    }

    public void handle(Task task) {
        storage.change(tx -> TimerRow.claim(tx, task).ifPresent(timer -> {
            Instant now = clock.instant();
            boolean more = tx.table(RetentionTable.class).expire(timer.tenant(), now.minus(period), BATCH);
            timer.set(tx, more ? now : now.plus(INTERVAL));
        }));
    }
}
