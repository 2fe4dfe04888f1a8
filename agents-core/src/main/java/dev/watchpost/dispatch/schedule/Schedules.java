package dev.watchpost.dispatch.schedule;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.dispatch.alarm.OverdueAlarm;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.TrailEntry.Outcome;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import dev.watchpost.trigger.CronTrigger;
import dev.watchpost.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps one timer for each cron trigger. Its row names the next slot, so however many nodes look, a slot fires once. */
public final class Schedules implements Catalog.Observer {
    /** A slot that is served later than this counts as missed, unless this node was running when it came. */
    private static final Duration GRACE = Duration.ofMinutes(5);

    private final Storage storage;
    private final InstantSource clock;
    private final Catalog catalog;
    private final RunQueue queue;
    private final OverdueAlarm overdueAlarm;
    private final Predicate<Target> switchedOn;
    private final Instant runningSince;

    /** @param switchedOn whether the host lets schedules wake a target at all */
    public Schedules(
            Storage storage,
            InstantSource clock,
            Catalog catalog,
            RunQueue queue,
            OverdueAlarm overdueAlarm,
            Predicate<Target> switchedOn) {
        this.storage = storage;
        this.clock = clock;
        this.catalog = catalog;
        this.queue = queue;
        this.overdueAlarm = overdueAlarm;
        this.switchedOn = switchedOn;
        this.runningSince = clock.instant();
    }

    @Override
    public void changed(Tx tx, String tenant, String slug, Roster before, Roster after) {
        List<TimerRow> wanted = after.target(slug).stream()
                .flatMap(Schedules::cronTriggers)
                .map(cron -> new TimerRow(
                        tenant,
                        Task.Kind.SCHEDULE,
                        slug,
                        cron.key(),
                        cron.expression() + " " + cron.zone(),
                        cron.nextAfter(clock.instant()),
                        null))
                .toList();
        TimerRow.reconcile(tx, tenant, Task.Kind.SCHEDULE, slug, wanted);
    }

    public void handle(Task task) {
        storage.change(tx -> TimerRow.claim(tx, task).ifPresent(timer -> {
            Roster roster = catalog.roster(tx, timer.tenant());
            Target target = roster.target(timer.agent()).orElseThrow();
            CronTrigger cron = cronTriggers(target)
                    .filter(trigger -> trigger.key().equals(timer.trigger()))
                    .findFirst()
                    .orElseThrow();
            timer.set(tx, cron.nextAfter(Timekeeper.later(timer.dueAt(), clock.instant())));
            overdueAlarm.heard(tx, timer.tenant(), target, cron);
            tx.table(TrailTable.class).add(timer.tenant(), List.of(fire(tx, timer, roster, target, cron)));
        }));
    }

    private TrailRow fire(Tx tx, TimerRow timer, Roster roster, Target target, CronTrigger cron) {
        Instant now = clock.instant();
        if (!switchedOn.test(target)) {
            return entry(timer, Outcome.SWITCHED_OFF, "the host has switched such triggers off", null);
        }
        if (roster.isPaused(target)) {
            return entry(timer, Outcome.PAUSED, target.slug() + " is paused", null);
        }
        // Past an outage the timer names its first lost slot; the latest one may still be on time.
        Instant oldest = Timekeeper.earlier(now.minus(GRACE), runningSince);
        boolean onTime =
                !timer.dueAt().isBefore(oldest) || !cron.nextAfter(oldest).isAfter(now);
        if (!onTime && cron.missed() == CronTrigger.Missed.SKIP) {
            return entry(timer, Outcome.MISSED, "no node was running then", null);
        }
        RunTable runs = tx.table(RunTable.class);
        tx.lock("lane", timer.tenant(), target.slug(), RunRow.SCAN_SERIES);
        Optional<String> inTheWay = cron.overlap() == CronTrigger.Overlap.SKIP
                ? runs.firstUnfinished(timer.tenant(), target.slug(), RunRow.SCAN_SERIES)
                : runs.lockUnstarted(timer.tenant(), target.slug(), RunRow.SCAN_SERIES, RunSource.SCHEDULE)
                        .map(waiting -> waiting.id);
        if (inTheWay.isPresent()) {
            return entry(timer, Outcome.OVERLAP, "run " + inTheWay.get() + " had not finished", null);
        }
        RunRow run = RunRow.of(timer.tenant(), target, RunSource.SCHEDULE, null, now);
        run.series = RunRow.SCAN_SERIES;
        run.triggers = List.of(cron.key());
        queue.enqueue(tx, run);
        return entry(timer, Outcome.QUEUED, "queued run " + run.id, run.id);
    }

    private TrailRow entry(TimerRow timer, Outcome outcome, String detail, @Nullable String runId) {
        return TrailRow.of(clock.instant(), outcome, "the slot at " + timer.dueAt() + ": " + detail)
                .by(timer.agent(), runId);
    }

    private static Stream<CronTrigger> cronTriggers(Target target) {
        return target.triggers().stream()
                .filter(Trigger::enabled)
                .filter(CronTrigger.class::isInstance)
                .map(CronTrigger.class::cast);
    }
}
