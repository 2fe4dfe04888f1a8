package dev.watchpost.crew.internal;

import dev.watchpost.alert.Notification;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.internal.Tenants;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Posts each tenant's crew health once a week. The message and the next timer commit together, so nodes and restarts
 * cannot post a week twice.
 *
 * @param schedule null if the host wants no digest
 * @param split cuts Markdown into messages that the notifier takes
 */
public record WeeklyDigest(
        Storage storage,
        CrewHealthCalculator crewHealth,
        Outbox outbox,
        BiFunction<String, String, List<String>> split,
        @Nullable Schedule schedule) {

    /** Where and when to post, in the billing zone. */
    public record Schedule(String channel, DayOfWeek day, LocalTime time) {
        Instant nextAfter(Instant instant, ZoneId zone) {
            LocalDate date = LocalDate.ofInstant(instant, zone).with(TemporalAdjusters.nextOrSame(day));
            Instant slot = date.atTime(time).atZone(zone).toInstant();
            return slot.isAfter(instant)
                    ? slot
                    : date.plusWeeks(1).atTime(time).atZone(zone).toInstant();
        }
    }

    private static final String SENDER = "crew-health";

    /** A node with no schedule leaves the timer alone, since it may be one that only publishes or reads. */
    public void admit(Tx tx, String tenant) {
        if (schedule != null) {
            TimerRow.reconcile(tx, tenant, Task.Kind.CREW_DIGEST, "", List.of(next(tenant, schedule)));
        }
    }

    public void handle(Task task) {
        storage.change(tx -> TimerRow.claim(tx, task).ifPresent(timer -> {
            if (schedule == null) {
                TimerRow.reconcile(tx, timer.tenant(), Task.Kind.CREW_DIGEST, "", List.of());
            } else {
                post(tx, timer.tenant(), schedule.channel(), LocalDate.ofInstant(timer.dueAt(), crewHealth.zone()));
                // This node's clock may be behind that of the node which set the timer.
                Instant after =
                        Timekeeper.later(timer.dueAt(), crewHealth.clock().instant());
                timer.set(tx, schedule.nextAfter(after, crewHealth.zone()));
            }
        }));
    }

    private TimerRow next(String tenant, Schedule weekly) {
        String spec = weekly.day() + " " + weekly.time() + " " + crewHealth.zone();
        return new TimerRow(
                tenant,
                Task.Kind.CREW_DIGEST,
                "",
                "",
                spec,
                weekly.nextAfter(crewHealth.clock().instant(), crewHealth.zone()),
                null);
    }

    private void post(Tx tx, String tenant, String channel, LocalDate day) {
        String text = crewHealth
                .health(tx, tenant, day.minusWeeks(1), day.minusDays(1))
                .toMarkdown();
        for (String part : split.apply(channel, text)) {
            Notification message = outbox.compose(Notification.Kind.MESSAGE, tenant, channel)
                    .title(tenant.equals(Tenants.DEFAULT) ? "" : "Tenant " + tenant)
                    .body(part)
                    .build();
            outbox.add(
                    tx,
                    new OutboxMessage(
                            message,
                            SENDER,
                            null,
                            message.id(),
                            false,
                            crewHealth.clock().instant()));
        }
    }
}
