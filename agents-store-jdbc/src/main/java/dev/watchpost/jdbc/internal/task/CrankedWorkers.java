package dev.watchpost.jdbc.internal.task;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.internal.FaultLog;
import dev.watchpost.jdbc.internal.sql.Database;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Workers;
import dev.watchpost.time.SimulatedClock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Does the same tasks as the threads would, one at a time, on the thread that advances a simulated clock. */
public final class CrankedWorkers implements Workers, SimulatedClock.Follower {
    private static final Duration RETRY = Duration.ofSeconds(30);
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(5);
    private static final String STORE = "the store";

    private final Database database;
    private final TaskTable tasks;
    private final SimulatedClock clock;
    private final Consumer<Task> handler;
    private final FaultLog faults;
    private final Runnable detach;
    private TaskTable.@Nullable Next next;
    private boolean busy;
    private @Nullable Offers offers;
    private boolean isOffered;

    /** While the store cannot even put a failed task off, nothing is tried before this. */
    private Instant restUntil = Instant.MIN;

    public CrankedWorkers(Database database, TaskTable tasks, SimulatedClock clock, Consumer<Task> handler) {
        this.tasks = tasks;
        this.database = database;
        this.clock = clock;
        this.handler = handler;
        this.faults = new FaultLog(LoggerFactory.getLogger(CrankedWorkers.class), clock);
        this.detach = clock.attach(this);
    }

    /** While it is at work it offers nothing, so a task that advances the clock is not started within itself. */
    @Override
    public Optional<Instant> nextDue() {
        if (busy) {
            return Optional.empty();
        }
        next = null;
        try {
            next = database.autoCommit(tx -> tasks.next(tx.sql())).orElse(null);
            // Only before time would pass, which keeps the look off the path of most tasks. An offered run has a task.
            isOffered = next != null
                    && next.due().isAfter(clock.instant())
                    && !restUntil.isAfter(clock.instant())
                    && offers != null
                    && offers.any();
        } catch (StoreUnavailableException e) {
            faults.failed(STORE, e);
            return Optional.of(clock.instant().plus(LOOK_AGAIN));
        }
        if (isOffered) {
            return Optional.of(clock.instant());
        }
        return Optional.ofNullable(next)
                .map(earliest -> earliest.due().isBefore(restUntil) ? restUntil : earliest.due());
    }

    /**
     * What a task throws reaches whoever advances the clock, and the task is tried again later, as after a crash. An
     * outage of the store is waited out instead, as the threads would.
     */
    @Override
    public void runNext() {
        TaskTable.Next due = next;
        if (due == null) {
            return;
        }
        if (isOffered) {
            takeOffers();
            return;
        }
        busy = true;
        try {
            tasks.perform(database, due.pool(), due.task(), handler);
            faults.worked(STORE);
        } catch (RuntimeException | Error e) {
            if (putOff(due) || !(e instanceof StoreUnavailableException)) {
                throw e;
            }
        } finally {
            busy = false;
        }
    }

    /** They are done here and now, since of several runtimes on one clock the first takes every task that is due. */
    private void takeOffers() {
        busy = true;
        try {
            requireNonNull(offers).take().forEach(task -> tasks.perform(database, Task.Pool.RUNS, task, handler));
        } catch (StoreUnavailableException e) {
            faults.failed(STORE, e);
            restUntil = clock.instant().plus(LOOK_AGAIN);
        } finally {
            busy = false;
        }
    }

    @Override
    public void watch(Offers others) {
        offers = others;
    }

    /** Says whether the store took the change. */
    private boolean putOff(TaskTable.Next failed) {
        try {
            database.autoCommit(tx -> tasks.postpone(
                    tx.sql(), failed.pool(), failed.task(), clock.instant().plus(RETRY)));
            return true;
        } catch (StoreUnavailableException e) {
            faults.failed(STORE, e);
            restUntil = clock.instant().plus(LOOK_AGAIN);
            return false;
        }
    }

    @Override
    public void stop() {
        detach.run();
    }
}
