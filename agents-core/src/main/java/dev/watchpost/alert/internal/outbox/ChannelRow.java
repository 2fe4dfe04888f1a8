package dev.watchpost.alert.internal.outbox;

import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A channel's pace, and the one task that works through its messages.
 *
 * @param quietUntil no request goes out before this
 * @param wakeAt when the task is due; null with no task
 */
public record ChannelRow(
        String tenant,
        String name,
        Instant quietUntil,
        @Nullable String taskId,
        @Nullable Instant wakeAt) {

    /** Reads the row, and keeps others from changing it until the transaction ends. */
    public static ChannelRow lock(Tx tx, String tenant, String name) {
        tx.lock("channel", tenant, name);
        return read(tx, tenant, name);
    }

    public static ChannelRow read(Tx tx, String tenant, String name) {
        return tx.table(AlertTable.class)
                .channel(tenant, name)
                .orElseGet(() -> new ChannelRow(tenant, name, Instant.EPOCH, null, null));
    }

    /** Whether the channel's messages go to a receiver in the host, and not to a notifier. */
    static boolean isCallback(String name) {
        return name.startsWith("callback:");
    }

    /** Sees to it that a task comes no later than it takes to serve work that is due then. */
    public void wakeBy(Tx tx, Instant due) {
        Instant at = Timekeeper.later(due, quietUntil);
        if (wakeAt == null || wakeAt.isAfter(at)) {
            String task =
                    tx.schedule(isCallback(name) ? Task.Kind.DELIVER_TO_HOST : Task.Kind.DELIVER, tenant, name, at);
            tx.table(AlertTable.class).save(new ChannelRow(tenant, name, quietUntil, task, at));
        }
    }

    public ChannelRow keepQuiet(Tx tx, Instant until) {
        if (!until.isAfter(quietUntil)) {
            return this;
        }
        ChannelRow quiet = new ChannelRow(tenant, name, until, taskId, wakeAt);
        tx.table(AlertTable.class).save(quiet);
        return quiet;
    }

    public ChannelRow withoutTask() {
        return new ChannelRow(tenant, name, quietUntil, null, null);
    }
}
