package dev.watchpost.alert.internal.outbox;

import static java.util.Objects.requireNonNull;

import dev.watchpost.alert.Notification;
import dev.watchpost.alert.SendResult;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Makes a posted message show what its row says. An update is safe to repeat, so tasks need not take turns: each reads
 * the row again after its update, and goes once more if it has changed. The last update to arrive is thus the newest.
 */
public final class MessageUpdater {
    private static final Duration SHORTEST_RETRY = Duration.ofSeconds(1);
    private static final Duration RETRY_IN_DOUBT = Duration.ofSeconds(30);

    private final Storage storage;
    private final InstantSource clock;
    private final GuardedNotifier notifier;

    public MessageUpdater(Storage storage, Timekeeper clock, NotifierRouter notifier) {
        this.storage = storage;
        this.clock = clock;
        this.notifier = new GuardedNotifier(notifier, clock.deadlines());
    }

    public void handle(Task task) {
        AlertRow shown = storage.read(tx -> find(tx, task)).orElse(null);
        if (shown == null) {
            storage.change(tx -> tx.complete(task));
            return;
        }
        SendResult result = notifier.update(shown.messageId().orElseThrow(), shown.notification());
        storage.change(tx -> {
            tx.complete(task);
            find(tx, task).ifPresent(current -> {
                if (result instanceof SendResult.Retry retry) {
                    tryAgain(tx, current, Collections.max(List.of(retry.after(), SHORTEST_RETRY)), retry.reason());
                } else if (result instanceof SendResult.Unknown unknown) {
                    tryAgain(tx, current, RETRY_IN_DOUBT, unknown.reason());
                } else if (result instanceof SendResult.Rejected rejected) {
                    giveUp(tx, current, rejected.reason());
                } else if (!showsTheSame(shown.notification(), current.notification())) {
                    schedule(tx, current, clock.instant());
                }
            });
        });
    }

    static void schedule(Tx tx, AlertRow alert, Instant due) {
        tx.schedule(Task.Kind.REWRITE, alert.message().tenant(), alert.id(), due);
    }

    private void tryAgain(Tx tx, AlertRow alert, Duration wait, String reason) {
        Instant since = Timekeeper.later(alert.updatedAt(), requireNonNull(alert.revisedAt()));
        if (clock.instant().isAfter(since.plus(Outbox.RETRY_PERIOD))) {
            giveUp(tx, alert, "gave up after a day: " + reason);
        } else {
            schedule(tx, alert, clock.instant().plus(wait));
        }
    }

    private void giveUp(Tx tx, AlertRow alert, String reason) {
        String detail = "message " + alert.id() + " could not be updated: " + reason;
        tx.table(TrailTable.class)
                .add(
                        alert.message().tenant(),
                        List.of(alert.trailEntry(clock.instant(), TrailEntry.Outcome.FOLLOW_UP_FAILED, detail)));
    }

    private static boolean showsTheSame(Notification one, Notification other) {
        return one.assignee().equals(other.assignee())
                && one.verdict().equals(other.verdict())
                && one.details().equals(other.details());
    }

    private static Optional<AlertRow> find(Tx tx, Task task) {
        return tx.table(AlertTable.class).find(task.tenant(), task.key());
    }
}
