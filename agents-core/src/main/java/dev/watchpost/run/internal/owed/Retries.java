package dev.watchpost.run.internal.owed;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.run.OwedWork;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.Inbox;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.queue.TriggerEvents;
import dev.watchpost.run.internal.session.Handover;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Starts the next attempt at owed work: when its time comes, as a probe, or because somebody asks. */
public record Retries(Storage storage, RunQueue queue, OwedQueue owed) implements Catalog.Observer {
    /** A larger backlog takes several transactions, so that none holds the tenant's lock for long. */
    private static final int BATCH = 100;

    public void handle(Task task) {
        storage.change(tx -> {
            queue.lockTenant(tx, task.tenant());
            TimerRow.claim(tx, task).ifPresent(timer -> {
                timer.save(tx, timer.dueAt(), null);
                sweep(tx, task.tenant()).ifPresent(next -> OwedTimer.wakeBy(tx, task.tenant(), next));
            });
        });
    }

    /** Does what is due, and says when more will be. */
    private Optional<Instant> sweep(Tx tx, String tenant) {
        Instant now = owed.clock().instant();
        OwedTable table = tx.table(OwedTable.class);
        List<Optional<Instant>> next = new ArrayList<>();
        // By agent, the order in which publishers take the inboxes' locks.
        table.due(tenant, now, BATCH).stream()
                .sorted(Comparator.comparing(OwedRow::agent))
                .forEach(work -> start(tx, work, false));
        for (BreakerRow breaker : tx.table(BreakerTable.class).unsettled(tenant)) {
            if (breaker.isOpen()) {
                next.add(probe(tx, breaker, now));
                List<OwedRow> overdue = table.overdue(tenant, breaker.dependency, now, BATCH);
                overdue.forEach(work -> owed.park(tx, work, List.of()));
                next.add(Optional.of(now).filter(again -> !overdue.isEmpty()));
            }
        }
        owed.breakers().announceCleared(tx, tenant);
        next.add(table.nextDue(tenant));
        next.add(new ParkedNotices(owed.breakers().outbox()).send(tx, tenant, now));
        return next.stream().flatMap(Optional::stream).min(Comparator.naturalOrder());
    }

    /** Sends a probe if it is time to, and says when the next is due. With no work to send, none is. */
    private Optional<Instant> probe(Tx tx, BreakerRow breaker, Instant now) {
        return tx.table(OwedTable.class)
                .nextProbe(breaker.tenant, breaker.dependency)
                .map(work -> {
                    if (!requireNonNull(breaker.probeAt).isAfter(now)) {
                        breaker.probeAt = Backoff.next(breaker.failingSince, now);
                        tx.table(BreakerTable.class).save(breaker);
                        start(tx, work, true);
                    }
                    return breaker.probeAt;
                });
    }

    private Optional<RunRow> start(Tx tx, OwedRow work, boolean asProbe) {
        Optional<RunRow> next = owed.awake(tx, work.tenant, work.agent)
                .map(target -> work.nextRun(target, owed.clock().instant()));
        next.ifPresentOrElse(
                run -> enqueue(tx, work, run, asProbe),
                () -> owed.close(tx, work, work.agent + " is paused or deleted"));
        return next;
    }

    private void enqueue(Tx tx, OwedRow work, RunRow run, boolean asProbe) {
        Map<String, String> labels = new LinkedHashMap<>();
        if (work.askedBy != null) {
            labels.put(RunRow.RETRIED_BY, work.askedBy);
        }
        work.released |= work.askedBy != null && work.reason == RunReason.PUT_OFF && work.dependency == null;
        if (work.released) {
            labels.put(RunRow.RELEASED, "true");
        }
        if (asProbe && work.dependency != null) {
            labels.put(RunRow.PROBE_OF, work.dependency);
        }
        run.labels = labels;
        Inbox.add(tx, List.of(run), null);
        work.state = OwedWork.State.RUNNING;
        work.runId = run.id;
        work.dueAt = null;
        work.askedBy = null;
        tx.table(OwedTable.class).save(work);

        TrailRow entry = work.trailEntry(
                run.createdAt,
                TrailEntry.Outcome.QUEUED,
                "run " + run.id + " tries again what run " + run.retryOf + " left undone");
        List<String> events = new TriggerEvents(work.input).ids();
        // Each event's trail leads to the new run, and the subject's names it once.
        tx.table(TrailTable.class)
                .add(
                        work.tenant,
                        events.isEmpty()
                                ? List.of(entry)
                                : IntStream.range(0, events.size())
                                        .mapToObj(i ->
                                                entry.forEvent(events.get(i)).about(i == 0 ? work.subject : null, null))
                                        .toList());
    }

    /** Gives the new run's id. */
    public String retry(Tx tx, String tenant, String id, String operator) {
        OwedRow work = lock(tx, tenant, id);
        if (work.state == OwedWork.State.RUNNING) {
            throw new ConflictException("run " + work.runId + " is trying it already");
        }
        work.askedBy = operator;
        work.causeSince = owed.clock().instant();
        work.toldAt = null;
        tx.table(OwedTable.class).save(work);
        tx.table(AttemptTable.class).resetAskedFor(tenant);
        return start(tx, work, true).orElseThrow(() -> new ConflictException(work.agent + " is paused or deleted")).id;
    }

    public int retryAll(Tx tx, String tenant, String cause, String operator) {
        queue.lockTenant(tx, tenant);
        int count = tx.table(OwedTable.class)
                .startAfresh(tenant, cause, operator, owed.clock().instant());
        tx.table(AttemptTable.class).resetAskedFor(tenant);
        // The cause of an outage's work is the dependency's name.
        owed.breakers().probeAgain(tx, tenant, cause);
        wakeIfAny(tx, tenant, count);
        return count;
    }

    public void dismiss(Tx tx, String tenant, String id, String operator) {
        dismiss(tx, lock(tx, tenant, id), operator);
        owed.breakers().announceCleared(tx, tenant);
    }

    /** Dismisses a batch of the work of a cause, and says how much that was. */
    public int dismissSome(Tx tx, String tenant, String cause, String operator) {
        queue.lockTenant(tx, tenant);
        List<OwedRow> batch = tx.table(OwedTable.class).ofCause(tenant, cause, BATCH);
        batch.forEach(work -> dismiss(tx, work, operator));
        owed.breakers().announceCleared(tx, tenant);
        return batch.size();
    }

    private void dismiss(Tx tx, OwedRow work, String operator) {
        tx.table(AttemptTable.class).dismiss(work.tenant, work.id);
        owed.close(tx, work, "dismissed by " + operator);
        if (work.state == OwedWork.State.RUNNING) {
            queue.cancel(
                    tx, work.tenant, work.runId, Ending.cancelled(RunReason.CANCELLED, "dismissed by " + operator));
        }
    }

    /** Work that a silence put off is looked at again; what another silence covers is put off anew. */
    public void silenceLifted(Tx tx, String tenant) {
        queue.lockTenant(tx, tenant);
        wakeIfAny(
                tx,
                tenant,
                tx.table(OwedTable.class).releasePutOff(tenant, owed.clock().instant()));
    }

    /** Work that no node could do is tried again if this one can. */
    public void nodeStarted(String tenant, Handover.Needs needs) {
        List<Target> stuck = storage.read(tx -> !tx.table(OwedTable.class).anyTrouble(tenant)
                ? List.of()
                : owed.catalog().roster(tx, tenant).targets().stream()
                        .filter(target -> !tx.table(OwedTable.class)
                                .ofCause(
                                        tenant,
                                        Setback.of(RunReason.MISCONFIGURED, "", Setback.Outlook.UNCLEAR)
                                                .cause(target.slug()),
                                        1)
                                .isEmpty())
                        .toList());
        stuck.stream()
                .filter(target -> needs.unmet(tenant, target).isEmpty())
                .forEach(target -> storage.change(tx -> {
                    queue.lockTenant(tx, tenant);
                    wakeIfAny(
                            tx,
                            tenant,
                            tx.table(OwedTable.class)
                                    .startAfresh(
                                            tenant, target.slug(), owed.clock().instant()));
                }));
    }

    /** A pause or a deletion calls an agent's work off, and a new version gives it, and its workflows', another chance. */
    @Override
    public void changed(Tx tx, String tenant, String slug, Roster before, Roster after) {
        Optional<Target> awake = after.target(slug).filter(target -> !after.isPaused(target));
        Instant now = owed.clock().instant();
        if (awake.isEmpty()) {
            queue.lockTenant(tx, tenant);
            int count = tx.table(OwedTable.class).deleteOfAgent(tenant, slug);
            if (count > 0) {
                String detail = "the pause or deletion of " + slug + " called off " + count + " of its pieces of work";
                tx.table(TrailTable.class)
                        .add(
                                tenant,
                                List.of(TrailRow.of(now, TrailEntry.Outcome.NO_LONGER_OWED, detail)
                                        .by(slug, null)));
            }
        } else if (before.target(slug)
                .filter(old -> old.version() != awake.get().version())
                .isPresent()) {
            queue.lockTenant(tx, tenant);
            after.targets().stream()
                    .filter(target -> target.slug().equals(slug) || target.employs(slug))
                    .forEach(target ->
                            wakeIfAny(tx, tenant, tx.table(OwedTable.class).startAfresh(tenant, target.slug(), now)));
        }
    }

    private void wakeIfAny(Tx tx, String tenant, int madeDue) {
        if (madeDue > 0) {
            OwedTimer.wakeBy(tx, tenant, owed.clock().instant());
        }
    }

    private OwedRow lock(Tx tx, String tenant, String id) {
        queue.lockTenant(tx, tenant);
        return tx.table(OwedTable.class).find(tenant, id).orElseThrow(() -> new NotFoundException("owed work", id));
    }
}
