package dev.watchpost.dispatch.alarm;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.TimerTable;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/**
 * Tells the operators, once, of a trigger that has not fired for longer than its {@code expect_every}, and again when it
 * does. A timer that has gone off stays unset until its trigger is heard from.
 */
public final class OverdueAlarm implements Catalog.Observer {

    private final Storage storage;
    private final InstantSource clock;
    private final AgentNotices notices;

    public OverdueAlarm(Storage storage, InstantSource clock, AgentNotices notices) {
        this.storage = storage;
        this.clock = clock;
        this.notices = notices;
    }

    @Override
    public void changed(Tx tx, String tenant, String slug, Roster before, Roster after) {
        List<TimerRow> wanted = after.awake(slug).stream()
                .flatMap(target -> target.triggers().stream())
                .filter(Trigger::enabled)
                .flatMap(trigger -> trigger.expectEvery().stream()
                        .map(every -> new TimerRow(
                                tenant,
                                Task.Kind.TRIGGER_OVERDUE,
                                slug,
                                trigger.key(),
                                every.toString(),
                                clock.instant().plus(every),
                                null)))
                .toList();
        TimerRow.reconcile(tx, tenant, Task.Kind.TRIGGER_OVERDUE, slug, wanted);
    }

    /** The trigger has fired, whatever came of that. */
    public void heard(Tx tx, String tenant, Target target, Trigger trigger) {
        trigger.expectEvery()
                .ifPresent(every -> tx.table(TimerTable.class)
                        .lockTimer(tenant, Task.Kind.TRIGGER_OVERDUE, target.slug(), trigger.key())
                        .ifPresent(timer -> {
                            Instant due = clock.instant().plus(every);
                            if (timer.taskId() == null) {
                                timer.set(tx, due);
                                notices.tell(
                                        tx,
                                        tenant,
                                        target.slug(),
                                        "is being woken again",
                                        "Trigger " + trigger.key() + " has fired.");
                            } else {
                                timer.save(tx, due, timer.taskId());
                            }
                        }));
    }

    public void handle(Task task) {
        storage.change(tx -> TimerRow.claim(tx, task).ifPresent(timer -> {
            if (timer.dueAt().isAfter(clock.instant())) {
                timer.set(tx, timer.dueAt());
            } else {
                timer.save(tx, timer.dueAt(), null);
                Instant since = timer.dueAt().minus(Duration.parse(timer.spec()));
                notices.tell(
                        tx,
                        timer.tenant(),
                        timer.agent(),
                        "is not being woken",
                        "Trigger " + timer.trigger() + " has not fired since " + since + ".");
            }
        }));
    }
}
