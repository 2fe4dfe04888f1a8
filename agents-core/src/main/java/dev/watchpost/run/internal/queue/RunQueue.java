package dev.watchpost.run.internal.queue;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.spend.internal.BudgetKeeper;
import dev.watchpost.spend.internal.SpendTable;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Decides when a run may have a worker, and makes every change of a run's status.
 *
 * <p>A run that cannot start waits at a gate with no task, and costs nothing; whatever frees a place wakes the next in
 * line. Both happen under one lock a tenant, so no wake-up is lost. That lock comes before any run's row. Queuing a run
 * needs no such lock, since a new run has a task or goes into an {@link Inbox}.
 */
public final class RunQueue {
    /** What follows a run's end, in the transaction that ends it. */
    public interface EndStages {
        void follow(Tx tx, RunRow run, Ending ending);

        /** For runs that were cancelled in bulk before they had started. */
        void followUnstarted(Tx tx, String tenant, List<String> ids);
    }

    /**
     * A run that a worker now has, and the definition that it runs under.
     *
     * @param unclaimed whether it was offered to other nodes, and none came for it
     */
    public record Pickup(RunRow run, Target target, boolean unclaimed) {}

    private static final String LOCK = "runs";
    private static final int MAX_TAKEOVERS = 4;

    private final InstantSource clock;
    private final Catalog catalog;
    private final Capacity capacity;
    private final Supplier<EndStages> endStages;

    /** @param endStages asked for only once a run ends, since the stages themselves need the queue */
    public RunQueue(
            InstantSource clock, Catalog catalog, ToIntFunction<String> runsPerTenant, Supplier<EndStages> endStages) {
        this.endStages = endStages;
        this.clock = clock;
        this.catalog = catalog;
        this.capacity = new Capacity(runsPerTenant);
    }

    public void enqueue(Tx tx, RunRow run) {
        giveTask(tx, run);
        tx.table(RunTable.class).insert(List.of(run));
    }

    /** Locks a run so that its status can be changed. */
    public Optional<RunRow> lock(Tx tx, String tenant, String id) {
        tx.lockBeforeNextStatement(LOCK, tenant);
        return tx.table(RunTable.class).lock(tenant, id);
    }

    public void lockTenant(Tx tx, String tenant) {
        tx.lock(LOCK, tenant);
    }

    public void lockTenantBeforeNextStatement(Tx tx, String tenant) {
        tx.lockBeforeNextStatement(LOCK, tenant);
    }

    /** Gives the task's run to this worker, or else ends the task. */
    public Optional<Pickup> pickUp(Tx tx, Task task) {
        // A worker that froze before it got here must not take the run from the one that replaced it.
        Optional<Pickup> pickup = lock(tx, task.tenant(), task.key())
                .filter(run -> task.id().equals(run.taskId) && task.pickup() >= run.taskPickup)
                .flatMap(run -> admit(tx, run, task));
        if (pickup.isEmpty()) {
            tx.complete(task);
        }
        return pickup;
    }

    private Optional<Pickup> admit(Tx tx, RunRow run, Task task) {
        Instant now = clock.instant();
        Roster roster = catalog.roster(tx, run.tenant);
        Target current = roster.target(run.agent).orElse(null);
        Optional<String> renamed =
                current == null ? tx.table(DefinitionTable.class).renamedTo(run.tenant, run.agent) : Optional.empty();
        if (renamed.isPresent()) {
            // It was being queued, and so out of sight, while its agent was renamed.
            tx.table(RunTable.class).reassign(run.tenant, run.id, renamed.get());
            return pickUp(tx, task);
        }
        boolean triggered =
                run.source == RunSource.SCHEDULE || run.source == RunSource.EVENT || run.source == RunSource.WORKFLOW;
        if (current == null || (triggered && run.startedAt == null && roster.isPaused(current))) {
            leave(
                    tx,
                    run,
                    Ending.cancelled(RunReason.PAUSED, "the agent is " + (current == null ? "deleted" : "paused")));
            return Optional.empty();
        }
        if (run.working && ++run.takeovers > MAX_TAKEOVERS) {
            leave(
                    tx,
                    run,
                    Ending.failed(
                            RunReason.KEEPS_CRASHING, "its worker was lost " + run.takeovers + " times in a row"));
            return Optional.empty();
        }
        if (!run.working && holdBack(tx, run, current, now)) {
            tx.table(RunTable.class).save(run);
            wakeNext(tx, run);
            return Optional.empty();
        }
        abandonOpenCalls(tx, run);
        boolean unclaimed = run.gate == RunRow.Gate.NODE;
        run.moveTo(RunStatus.RUNNING);
        run.gate = null;
        run.detail = "";
        run.working = true;
        run.epoch++;
        run.taskPickup = task.pickup();
        run.startedAt = requireNonNullElse(run.startedAt, now);
        run.version = run.version == 0 ? current.version() : run.version;
        tx.table(RunTable.class).save(run);
        Target target = run.version == current.version()
                ? current
                : catalog.version(tx, run.tenant, run.kind, run.agent, run.version)
                        .orElseThrow();
        return Optional.of(new Pickup(run, target, unclaimed));
    }

    /** Gives a run that cannot start now a later task or a gate, and says whether it did. */
    private boolean holdBack(Tx tx, RunRow run, Target target, Instant now) {
        if (run.dueAt.isAfter(now)) {
            giveTask(tx, run);
            return true;
        }
        RunTable runs = tx.table(RunTable.class);
        if (run.series != null
                && !runs.seriesHead(run.tenant, run.agent, run.series)
                        .orElseThrow()
                        .id()
                        .equals(run.id)) {
            run.gate = RunRow.Gate.SERIES;
        } else if (!capacity.hasRoom(run.tenant, target, runs.working(run.tenant))) {
            run.gate = RunRow.Gate.CAPACITY;
        } else {
            return false;
        }
        run.taskId = null;
        return true;
    }

    /** Ends a locked run or sets it aside. Its worker, if it has one, can write no more. */
    public void leave(Tx tx, RunRow run, Ending ending) {
        abandonOpenCalls(tx, run);
        run.moveTo(ending.status());
        run.reason = ending.reason();
        run.detail = ending.detail();
        run.output = ending.output();
        run.working = false;
        run.epoch++;
        run.takeovers = 0;
        run.gate = null;
        run.taskId = null;
        run.finishedAt = run.status.isFinal() ? clock.instant() : null;
        tx.table(RunTable.class).save(run);
        if (run.status.isFinal() && run.parentId != null && run.costNanos > 0) {
            tx.table(SpendTable.class).addToRun(run.tenant, run.parentId, run.costNanos);
        }
        ending.alongside().accept(tx);
        if (run.status.isFinal()) {
            endStages.get().follow(tx, run, ending);
        }
        wakeNext(tx, run);
    }

    /** The run is changing hands, so the worker that made these calls can no longer say what they cost. */
    private static void abandonOpenCalls(Tx tx, RunRow run) {
        if (run.openCalls > 0) {
            run.costNanos += BudgetKeeper.abandon(tx, run.tenant, run.id);
            run.openCalls = 0;
        }
    }

    /** Queues a locked run again that was set aside. One that was left running keeps its series meanwhile. */
    public void resume(Tx tx, RunRow run, Instant due) {
        if (run.status != RunStatus.RUNNING) {
            run.moveTo(RunStatus.QUEUED);
        }
        run.dueAt = due;
        giveTask(tx, run);
        tx.table(RunTable.class).save(run);
    }

    /** Takes a run from its worker, if it has one, so that it resumes from what is stored now. */
    public void restart(Tx tx, String tenant, String id, String why) {
        lock(tx, tenant, id).filter(run -> run.working).ifPresent(run -> {
            leave(tx, run, Ending.setAside(RunStatus.RUNNING, why));
            resume(tx, run, clock.instant());
        });
    }

    /** Leaves a locked run that was set aside for another node to {@link #claim}, until this time. */
    public void offer(Tx tx, RunRow run, Instant until) {
        run.gate = RunRow.Gate.NODE;
        run.taskPickup = 0;
        run.taskId = tx.schedule(Task.Kind.RUN, run.tenant, run.id, until);
        tx.table(RunTable.class).save(run);
    }

    /** Gives an offered run a task that is due now; empty if another node was quicker. */
    public Optional<Task> claim(Tx tx, String tenant, String id) {
        return lock(tx, tenant, id).filter(run -> run.gate == RunRow.Gate.NODE).map(run -> {
            tx.cancel(Task.Kind.RUN, requireNonNull(run.taskId));
            giveTask(tx, run);
            tx.table(RunTable.class).save(run);
            return new Task(requireNonNull(run.taskId), Task.Kind.RUN, tenant, id, 1);
        });
    }

    /** Cancels the runs of a target that has just been paused or deleted, and uses the room of one whose limit has risen. */
    public void targetChanged(Tx tx, String tenant, String slug, Roster before, Roster after) {
        Optional<Target> target = after.target(slug);
        boolean wasAwake = before.awake(slug).isPresent();
        if (target.isEmpty() || (wasAwake && after.isPaused(target.get()))) {
            Ending ending =
                    Ending.cancelled(RunReason.PAUSED, "the agent was " + (target.isEmpty() ? "deleted" : "paused"));
            lockTenant(tx, tenant);
            // A backlog can be any size, so it goes in one statement.
            endStages
                    .get()
                    .followUnstarted(
                            tx,
                            tenant,
                            tx.table(RunTable.class).cancelUnstarted(tenant, slug, ending, clock.instant()));
            // A pause leaves what waits for a person in the review queue.
            Set<RunStatus> stopped =
                    target.isEmpty() ? EnumSet.allOf(RunStatus.class) : EnumSet.of(RunStatus.QUEUED, RunStatus.RUNNING);
            for (String id : tx.table(RunTable.class).ids(tenant, slug, stopped)) {
                cancel(tx, tenant, id, ending);
            }
        } else if (before.target(slug)
                .filter(old -> old.concurrentRuns() < target.get().concurrentRuns())
                .isPresent()) {
            lockTenant(tx, tenant);
            fillPlaces(tx, tenant, slug);
        }
    }

    /** Says whether the run had not ended already. */
    public boolean cancel(Tx tx, String tenant, String id, Ending ending) {
        RunRow run = lock(tx, tenant, id).orElseThrow(() -> new NotFoundException("run", id));
        if (run.status.isFinal()) {
            return false;
        }
        leave(tx, run, ending);
        return true;
    }

    /** Passes on the places that this run has given up, or was woken for and did not take. */
    private void wakeNext(Tx tx, RunRow run) {
        RunTable runs = tx.table(RunTable.class);
        if (!runs.anyAtGate(run.tenant)) {
            return;
        }
        if (run.series != null) {
            runs.seriesHead(run.tenant, run.agent, run.series)
                    .filter(head -> head.gate() == RunRow.Gate.SERIES)
                    .ifPresent(head -> wake(tx, run.tenant, head.id()));
        }
        fillPlaces(tx, run.tenant, run.agent);
    }

    /** Wakes as many of the runs that wait for capacity as there is room for. The caller has the tenant's lock. */
    public void fillPlaces(Tx tx, String tenant, String lastTurn) {
        capacity.nextInLine(
                        tx.table(RunTable.class),
                        tenant,
                        catalog.roster(tx, tenant).targets(),
                        lastTurn)
                .forEach(id -> wake(tx, tenant, id));
    }

    private void wake(Tx tx, String tenant, String id) {
        tx.table(RunTable.class).wake(tenant, id, tx.schedule(Task.Kind.RUN, tenant, id, clock.instant()));
    }

    private void giveTask(Tx tx, RunRow run) {
        run.gate = null;
        run.taskPickup = 0;
        run.taskId = tx.schedule(Task.Kind.RUN, run.tenant, run.id, Timekeeper.later(run.dueAt, clock.instant()));
    }
}
