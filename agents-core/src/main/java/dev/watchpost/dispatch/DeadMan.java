package dev.watchpost.dispatch;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.alert.internal.Outbox;
import dev.watchpost.internal.Text;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.RunQueue;
import dev.watchpost.run.internal.RunRow;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/**
 * Tells the operators, once, of a trigger that has gone silent or an agent that keeps failing, and again when it
 * recovers. A silence timer that has gone off stays unset until its trigger is heard from.
 */
public final class DeadMan implements Catalog.Observer, RunQueue.Observer {
    private static final int FAILURES_IN_A_ROW = 3;

    private final Storage storage;
    private final InstantSource clock;
    private final Catalog catalog;
    private final Outbox outbox;

    public DeadMan(Storage storage, InstantSource clock, Catalog catalog, Outbox outbox) {
        this.storage = storage;
        this.clock = clock;
        this.catalog = catalog;
        this.outbox = outbox;
    }

    @Override
    public void changed(Tx tx, String tenant, String slug, Roster before, Roster after) {
        List<TimerRow> wanted = after.target(slug).filter(target -> !after.isPaused(target)).stream()
                .flatMap(target -> target.triggers().stream())
                .filter(Trigger::enabled)
                .flatMap(trigger -> trigger.expectEvery().stream()
                        .map(every -> new TimerRow(
                                tenant,
                                Task.Kind.SILENCE,
                                slug,
                                trigger.key(),
                                every.toString(),
                                clock.instant().plus(every),
                                null)))
                .toList();
        TimerRow.reconcile(tx, tenant, Task.Kind.SILENCE, slug, wanted);
    }

    /** The trigger has fired, whatever came of that. */
    void heard(Tx tx, String tenant, Target target, Trigger trigger) {
        trigger.expectEvery()
                .ifPresent(every -> tx.table(TriggerTable.class)
                        .lockTimer(tenant, Task.Kind.SILENCE, target.slug(), trigger.key())
                        .ifPresent(timer -> {
                            Instant due = clock.instant().plus(every);
                            if (timer.taskId() == null) {
                                timer.set(tx, due);
                                tell(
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
                tell(
                        tx,
                        timer.tenant(),
                        timer.agent(),
                        "is not being woken",
                        "Trigger " + timer.trigger() + " has not fired since " + since + ".");
            }
        }));
    }

    @Override
    public void ended(Tx tx, RunRow run) {
        TriggerTable table = tx.table(TriggerTable.class);
        if (run.status == RunStatus.FAILED && table.addFailure(run.tenant, run.agent) == FAILURES_IN_A_ROW) {
            String latest =
                    "The latest, run " + run.id + ": " + Text.name(requireNonNull(run.reason)) + ", " + run.detail;
            tell(tx, run.tenant, run.agent, "has failed " + FAILURES_IN_A_ROW + " runs in a row", latest);
        } else if (run.status == RunStatus.SUCCEEDED
                && provesRecovery(run)
                && table.clearFailures(run.tenant, run.agent) >= FAILURES_IN_A_ROW) {
            tell(tx, run.tenant, run.agent, "is working again", "Run " + run.id + " succeeded.");
        }
    }

    /** Most runs of a watched agent find nothing and call no model, and would hide that every call to it fails. */
    private static boolean provesRecovery(RunRow run) {
        return run.reason != RunReason.NOTHING_NEW;
    }

    private void tell(Tx tx, String tenant, String agent, String news, String detail) {
        String channel = catalog.roster(tx, tenant)
                .target(agent)
                .flatMap(Target::channel)
                .orElse(null);
        outbox.tellOperator(tx, tenant, agent, channel, agent + " " + news, detail);
    }
}
