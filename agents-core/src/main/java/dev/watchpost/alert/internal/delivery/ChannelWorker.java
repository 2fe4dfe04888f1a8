package dev.watchpost.alert.internal.delivery;

import static java.util.Objects.requireNonNull;

import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.ChannelRow;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.internal.LogContext;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;

/** Works through each channel's messages one at a time at the channel's pace, oldest first or agent by agent. */
public final class ChannelWorker {
    /** After this many steps, or this long, a channel gives up its thread, so that a backlog starves no other. */
    private static final int STEPS_PER_TASK = 25;

    private static final Duration TIME_PER_TASK = Duration.ofSeconds(5);

    private final Storage storage;
    private final Timekeeper time;
    private final MessageSender delivery;
    private final boolean takeTurns;

    public ChannelWorker(Storage storage, Timekeeper time, MessageSender delivery, boolean takeTurns) {
        this.storage = storage;
        this.time = time;
        this.delivery = delivery;
        this.takeTurns = takeTurns;
    }

    public void handle(Task task) {
        int steps = 0;
        Instant turnEnds = time.instant().plus(TIME_PER_TASK);
        while (steps < STEPS_PER_TASK
                && time.instant().isBefore(turnEnds)
                && step(task.tenant(), task.key(), channel -> task.id().equals(channel.taskId()))) {
            steps++;
        }
        storage.change(tx -> {
            tx.complete(task);
            ChannelRow channel = ChannelRow.lock(tx, task.tenant(), task.key());
            if (task.id().equals(channel.taskId())) {
                AlertTable alerts = tx.table(AlertTable.class);
                ChannelRow idle = channel.withoutTask();
                alerts.next(task.tenant(), task.key())
                        .map(AlertRow::dueAt)
                        .ifPresentOrElse(
                                due -> idle.wakeBy(tx, Timekeeper.later(due, time.instant())), () -> alerts.save(idle));
            }
        });
    }

    /** The message after its first attempt, or as it stands when patience runs out. */
    public AlertRow awaitOutcome(AlertRow alert, Duration patience) {
        OutboxMessage outgoing = alert.message();
        if (time.isSimulated()) {
            boolean worked = true;
            while (worked && isInHand(current(alert))) {
                worked = step(outgoing.tenant(), outgoing.channel(), channel -> true);
            }
        } else {
            time.await(patience, () -> !isInHand(current(alert)));
        }
        return current(alert);
    }

    private static boolean isInHand(AlertRow alert) {
        return (alert.version() == 0 && !alert.message().notBefore().isAfter(alert.createdAt()))
                || alert.state() == DeliveryState.SENDING
                || alert.state() == DeliveryState.RELEASING;
    }

    private AlertRow current(AlertRow alert) {
        return storage.read(
                        tx -> tx.table(AlertTable.class).find(alert.message().tenant(), alert.id()))
                .orElse(alert);
    }

    /** Moves the channel's next message on, and says whether there was one to move. */
    private boolean step(String tenant, String name, Predicate<ChannelRow> isOurs) {
        Instant now = time.instant();
        Optional<AlertRow> due = storage.read(tx -> {
            ChannelRow channel = ChannelRow.read(tx, tenant, name);
            return !isOurs.test(channel) || channel.quietUntil().isAfter(now)
                    ? Optional.<AlertRow>empty()
                    : next(tx.table(AlertTable.class), tenant, name, now);
        });
        due.filter(alert -> takeTurns)
                .ifPresent(alert ->
                        storage.change(tx -> tx.table(AlertTable.class).noteTurn(tenant, name, alert.agent())));
        due.ifPresent(alert ->
                LogContext.with(tenant, alert.agent(), alert.message().runId(), () -> delivery.advance(alert)));
        return due.isPresent();
    }

    private Optional<AlertRow> next(AlertTable alerts, String tenant, String channel, Instant now) {
        return takeTurns
                ? alerts.nextInTurn(tenant, channel, now)
                : alerts.next(tenant, channel)
                        .filter(alert -> !requireNonNull(alert.dueAt()).isAfter(now));
    }
}
