package dev.watchpost.run.internal.alerting;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.run.internal.owed.NoticePace;
import dev.watchpost.run.internal.owed.OwedRow;
import dev.watchpost.run.internal.owed.OwedTable;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.TimerTable;
import dev.watchpost.store.internal.Tx;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** Tells the operators, at most once a day, of an agent that has met its hourly limit, or has none and floods a channel. */
public record FloodAlarm(Storage storage, InstantSource clock, Catalog catalog, RunQueue queue, Outbox outbox) {
    private static final int FLOOD = 100;

    /** Follows a run that has raised or held alerts. The caller holds the tenant's lock on runs. */
    public static void runEnded(Tx tx, String tenant, AgentDefinition agent, boolean held, Instant now) {
        if (!held && (agent.limits().alertsPerHour().isPresent() || raised(tx, tenant, agent, now, FLOOD) < FLOOD)) {
            return;
        }
        // A timer that is not set has the time of the last notice.
        TimerRow timer = tx.table(TimerTable.class)
                .lockTimer(tenant, Task.Kind.FLOOD, agent.slug(), "")
                .orElseGet(() -> new TimerRow(tenant, Task.Kind.FLOOD, agent.slug(), "", "", Instant.EPOCH, null));
        if (timer.taskId() == null) {
            timer.set(tx, NoticePace.due(now, timer.dueAt()));
        }
    }

    public void handle(Task task) {
        storage.change(tx -> {
            queue.lockTenant(tx, task.tenant());
            TimerRow.claim(tx, task).ifPresent(timer -> {
                boolean told =
                        catalog.roster(tx, task.tenant()).target(timer.agent()).orElse(null)
                                        instanceof AgentTarget agent
                                && (tellOfHeldWork(tx, task.tenant(), agent.definition())
                                        || tellOfFlood(tx, task.tenant(), agent.definition()));
                timer.save(tx, told ? clock.instant() : Instant.EPOCH, null);
            });
        });
    }

    private boolean tellOfHeldWork(Tx tx, String tenant, AgentDefinition agent) {
        OwedTable owed = tx.table(OwedTable.class);
        String cause = HourlyLimit.cause(agent.slug());
        List<OwedRow> first = owed.ofCause(tenant, cause, 1);
        if (first.isEmpty()) {
            return false;
        }
        long count = owed.countOfCause(tenant, cause, Long.MAX_VALUE);
        String title = agent.name() + " has reached its hourly limit: " + count
                + (count == 1 ? " piece of work waits" : " pieces of work wait");
        String body = "The first: " + first.get(0).detail
                + ".\nNothing is lost, and the work goes on at the pace of the limit. "
                + "To release it all now, retry the owed work whose cause is `" + cause
                + "`. To drop it, dismiss that work.";
        // People in the agent's own channel must hear that its alerts are late, if nobody else would.
        String ownChannel =
                agent.status() == AgentStatus.SHADOW ? null : agent.channel().orElse(null);
        outbox.tellOperator(tx, tenant, agent.slug(), ownChannel, title, body);
        return true;
    }

    private boolean tellOfFlood(Tx tx, String tenant, AgentDefinition agent) {
        long count = raised(tx, tenant, agent, clock.instant(), Long.MAX_VALUE);
        if (count < FLOOD || agent.limits().alertsPerHour().isPresent()) {
            return false;
        }
        outbox.tellOperator(
                tx,
                tenant,
                agent.slug(),
                null,
                agent.name() + " has raised " + count + " alerts within an hour",
                "If that is not meant, pause the agent. With `alerts_per_hour` among its limits, the rest of a flood waits.");
        return true;
    }

    private static long raised(Tx tx, String tenant, AgentDefinition agent, Instant now, long atMost) {
        return tx.table(AlertTable.class).countRaisedAfter(tenant, agent.slug(), now.minus(HourlyLimit.HOUR), atMost);
    }
}
