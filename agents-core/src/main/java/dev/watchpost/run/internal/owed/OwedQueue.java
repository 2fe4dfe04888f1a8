package dev.watchpost.run.internal.owed;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.internal.Text;
import dev.watchpost.run.OwedWork;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.Resumption;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records what runs leave undone, and decides when each piece is tried again or parked. Silence is no verdict: a piece
 * leaves only when a run has done it or a person has called it off.
 *
 * <p>Until a run ends, the run itself is the record of its work, so a row is written only in the transaction that ends
 * one badly. Callers hold the tenant's lock on runs.
 *
 * @param followsRows whether an agent's work is just to judge the rows of its watch queries, whatever woke it
 */
public record OwedQueue(InstantSource clock, Catalog catalog, Breakers breakers, Predicate<Target> followsRows) {
    private static final Duration PATIENCE = Duration.ofDays(1);
    private static final Duration PATIENCE_IF_UNCLEAR = Duration.ofMinutes(15);

    /** So that a short spell of bad replies does not use up all three paid attempts. */
    private static final Duration BEFORE_PAYING_AGAIN = Duration.ofMinutes(10);

    /** Stops work that goes from one cause to another for ever. */
    private static final int MAX_ATTEMPTS = 1_000;

    public void runEnded(Tx tx, RunRow run, Ending ending) {
        Setback setback = ending.setback();
        if (setback != null) {
            PaidAttempts.chargeFailed(tx, run, setback, clock.instant());
            // A step's failure is its workflow's to deal with.
            if (run.parentId == null && (run.isOwed() || setback.rowsInHand())) {
                owe(tx, Debt.of(run), inViewOfVersion(tx, run, setback));
            }
        }
        if (run.retryOf != null && run.parentId == null) {
            retryEnded(tx, run, setback);
        }
    }

    private void retryEnded(Tx tx, RunRow run, @Nullable Setback setback) {
        tx.table(OwedTable.class)
                .find(run.tenant, run.work())
                .filter(work -> work.state == OwedWork.State.RUNNING && work.runId.equals(run.id))
                .ifPresent(work -> remove(tx, work));
        String probed = run.labels.get(RunRow.PROBE_OF);
        if (probed != null && (setback == null || !probed.equals(setback.dependency()))) {
            breakers.probeAgain(tx, run.tenant, probed);
        }
        breakers.announceCleared(tx, run.tenant);
    }

    /** A new version wakes its agent's work, and that of a run which was still going was not there yet. */
    public Setback inViewOfVersion(Tx tx, RunRow run, Setback setback) {
        boolean outdated = run.version != 0
                && !setback.mayPassAnyTime()
                && awake(tx, run.tenant, run.agent)
                        .filter(target -> target.version() != run.version)
                        .isPresent();
        return outdated ? Setback.until(clock.instant(), setback.reason(), setback.detail()) : setback;
    }

    /** Keeps the work owed, however its run ends. */
    public void owe(Tx tx, Debt debt, Setback setback) {
        RunRow run = debt.run();
        OwedTable table = tx.table(OwedTable.class);
        Optional<OwedRow> known = table.find(run.tenant, debt.id());
        Optional<Target> target = awake(tx, run.tenant, run.agent);
        if (target.isEmpty()
                || known.filter(work -> work.state == OwedWork.State.RUNNING && !work.runId.equals(run.id))
                        .isPresent()) {
            return;
        }
        OwedRow work = known.orElseGet(() -> OwedRow.of(debt, debt.id()));
        work.input = debt.input();
        work.replaceable = run.source == RunSource.SCHEDULE || followsRows.test(target.get());
        if (known.isEmpty() && work.replaceable) {
            table.replaceableBy(work).stream()
                    .filter(older -> Resumption.doTheSame(older.input, work.input))
                    .forEach(older -> {
                        close(tx, older, "run " + run.id + " has taken its place");
                        work.replace(older);
                    });
        }
        work.runId = run.id;
        if (setback.reason() == RunReason.PUT_OFF && setback.outage().isPresent()) {
            work.askedBy = unusedRequest(tx, run);
        }
        schedule(tx, work, setback);
    }

    /** Who asked for a retry that a breaker has held back before it made an irreversible call. Their word still holds. */
    private static @Nullable String unusedRequest(Tx tx, RunRow run) {
        String person = run.labels.get(RunRow.RETRIED_BY);
        return person != null
                        && tx.table(RunTable.class).steps(run.tenant, run.id, 0).stream()
                                .noneMatch(step -> step.kind() == Step.Kind.TOOL_STARTED)
                ? person
                : null;
    }

    /** Parks one row as a piece of work of its own, so that the run's other rows go on. */
    public void parkRow(Tx tx, Debt debt, String rowsAgent, AttemptRow row, Setback why) {
        RunRow run = debt.run();
        OwedRow work = OwedRow.of(debt, Ids.next(clock.instant()));
        if (run.subject == null && !row.subject().isEmpty()) {
            work.subject = row.subject();
            work.series = row.subject();
        }
        work.replaceable = true;
        tx.table(AttemptTable.class).save(run.tenant, rowsAgent, List.of(row.parkedAs(work.id)), clock.instant());
        work.attempts = Math.max(0, row.paid() - 1);
        schedule(tx, work, why);
    }

    private void schedule(Tx tx, OwedRow work, Setback setback) {
        Instant now = clock.instant();
        List<AttemptRow> rows = tx.table(AttemptTable.class).ofWork(work.tenant, work.id);
        note(work, setback, now);
        Optional<BreakerRow> open = setback.outage()
                .map(dependency -> breakers.failed(tx, work, dependency, setback))
                .filter(BreakerRow::isOpen);
        String news;
        if ((work.parkAt != null && !work.parkAt.isAfter(now)) || work.attempts >= MAX_ATTEMPTS) {
            park(tx, work, rows);
            news = null;
        } else if (open.isPresent()) {
            news = "will be tried again when " + work.dependency + " is back, which is next checked at "
                    + open.get().probeAt;
        } else {
            work.dueAt = nextAttempt(work, setback, rows, now);
            OwedTimer.wakeBy(tx, work.tenant, work.dueAt);
            news = "will be tried again at " + work.dueAt;
        }
        open.ifPresent(breaker -> OwedTimer.wakeBy(tx, work.tenant, requireNonNull(breaker.probeAt)));
        if (news != null) {
            save(tx, work, rows, TrailEntry.Outcome.WILL_RETRY, news);
        }
    }

    private static void note(OwedRow work, Setback setback, Instant now) {
        String cause = setback.cause(work.agent);
        if (!cause.equals(work.cause)) {
            work.cause = cause;
            work.causeSince = now;
            work.toldAt = null;
        }
        work.attempts += setback.reason() == RunReason.PUT_OFF && work.attempts > 0 ? 0 : 1;
        work.reason = setback.reason();
        work.detail = setback.detail();
        work.dependency = setback.outage().orElse(null);
        work.state = OwedWork.State.WAITING;
        work.changedAt = now;
        work.dueAt = null;
        // Work that sleeps until a later time, as through a silence, might wake to another flood.
        work.released &= setback.mayPassAnyTime()
                || !requireNonNullElse(setback.notBefore(), now).isAfter(now);
        work.parkAt = switch (setback.outlook()) {
            case PASSES -> work.causeSince.plus(PATIENCE);
            case UNCLEAR -> work.causeSince.plus(PATIENCE_IF_UNCLEAR);
            case PASSES_AT_KNOWN_TIME -> null;
            case NEEDS_PERSON -> now;
        };
    }

    private static Instant nextAttempt(OwedRow work, Setback setback, List<AttemptRow> rows, Instant now) {
        Instant notBefore = Timekeeper.later(now, requireNonNullElse(setback.notBefore(), now));
        // The next run finds that a row is exhausted, and parks it without paying.
        if (!setback.mayPassAnyTime() || rows.stream().anyMatch(AttemptRow::isExhausted)) {
            return notBefore;
        }
        boolean lastChance =
                setback.spoiled() && work.dependency == null && rows.stream().anyMatch(row -> row.paid() > 1);
        return Timekeeper.later(
                notBefore, lastChance ? now.plus(BEFORE_PAYING_AGAIN) : Backoff.next(work.causeSince, now));
    }

    void park(Tx tx, OwedRow work, List<AttemptRow> rows) {
        work.state = OwedWork.State.PARKED;
        work.dueAt = null;
        work.changedAt = clock.instant();
        save(tx, work, rows, TrailEntry.Outcome.PARKED, "is parked until somebody retries it");
        if (work.toldAt == null) {
            OwedTimer.wakeBy(tx, work.tenant, NoticePace.due(clock.instant(), null));
        }
    }

    /** A scan's entry is filed under each row that it holds as well, where somebody who asks about that row looks. */
    private void save(Tx tx, OwedRow work, List<AttemptRow> rows, TrailEntry.Outcome outcome, String news) {
        tx.table(OwedTable.class).save(work);
        TrailRow entry = work.trailEntry(
                clock.instant(),
                outcome,
                "work " + work.id + " " + news + "; " + Text.name(work.reason) + ": " + work.detail);
        Stream<TrailRow> ofRows = rows.stream()
                .filter(row -> work.subject == null
                        && !row.isWholeWork()
                        && !row.subject().isEmpty())
                .map(row -> entry.about(row.subject(), null))
                .distinct();
        tx.table(TrailTable.class)
                .add(work.tenant, Stream.concat(Stream.of(entry), ofRows).toList());
    }

    /** Closes work that a run has done in passing. */
    public void settle(Tx tx, RunRow run, Collection<String> ids) {
        for (String id : ids) {
            tx.table(OwedTable.class)
                    .find(run.tenant, id)
                    .filter(work -> work.state != OwedWork.State.RUNNING && !id.equals(run.work()))
                    .ifPresent(work -> close(tx, work, "run " + run.id + " has done it"));
        }
        if (!ids.isEmpty()) {
            breakers.announceCleared(tx, run.tenant);
        }
    }

    void close(Tx tx, OwedRow work, String why) {
        remove(tx, work);
        tx.table(TrailTable.class)
                .add(
                        work.tenant,
                        List.of(work.trailEntry(
                                clock.instant(), TrailEntry.Outcome.NO_LONGER_OWED, "work " + work.id + ": " + why)));
    }

    private static void remove(Tx tx, OwedRow work) {
        tx.table(OwedTable.class).delete(work.tenant, work.id);
        tx.table(AttemptTable.class).deleteOfWork(work.tenant, work.id);
    }

    Optional<Target> awake(Tx tx, String tenant, String slug) {
        Roster roster = catalog.roster(tx, tenant);
        return roster.target(slug).filter(target -> !roster.isPaused(target));
    }
}
