package dev.watchpost.alert.internal.delivery;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Tells the host of each posted alert, in a task of its own, so that a slow host holds up no channel. */
public record AlertFeed(
        Storage storage, Timekeeper time, @Nullable SubjectLookup host) {
    private static final Duration RETRY = Duration.ofMinutes(1);

    boolean wants(AlertRow alert) {
        return host != null && alert.message().tagKey().isPresent();
    }

    /** Takes a posted alert over from its channel. */
    void take(AlertRow sent) {
        String tenant = sent.message().tenant();
        storage.change(tx -> {
            if (tx.table(AlertTable.class).leaveWithHost(tenant, sent.id())) {
                tx.schedule(Task.Kind.TELL_HOST_OF_ALERT, tenant, sent.id(), time.instant());
            }
        });
    }

    public void handle(Task task) {
        storage.read(tx -> tx.table(AlertTable.class).find(task.tenant(), task.key()))
                .filter(sent -> sent.dueAt() != null)
                .ifPresent(sent -> {
                    String failure = tell(sent);
                    storage.change(tx -> record(tx, task, sent, failure));
                });
    }

    /** Gives the reason if it failed, or else nothing. */
    private String tell(AlertRow sent) {
        SubjectLookup listening = host;
        try {
            if (listening != null) {
                time.deadlines()
                        .run(
                                "the host's onAlert",
                                sent.message().tenant(),
                                Deadlines.HOST_CALL,
                                () -> listening.onAlert(sent.notification()));
            }
            return "";
        } catch (CallFailed e) {
            return e.reason();
        }
    }

    private void record(Tx tx, Task task, AlertRow sent, String failure) {
        tx.complete(task);
        Instant now = time.instant();
        Instant deadline = Timekeeper.later(sent.message().notBefore(), requireNonNullElse(sent.sendBy(), now))
                .plus(Outbox.RETRY_PERIOD);
        Instant retryAt = failure.isEmpty() || now.isAfter(deadline) ? null : now.plus(RETRY);
        if (tx.table(AlertTable.class).replace(sent.moved(DeliveryState.SENT, failure, now, retryAt))
                && retryAt != null) {
            tx.schedule(task.kind(), task.tenant(), task.key(), retryAt);
        }
    }
}
