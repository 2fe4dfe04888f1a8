package dev.watchpost.jdbc.internal.task;

import static java.util.Objects.requireNonNull;

import dev.watchpost.jdbc.internal.sql.Database;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Workers;
import dev.watchpost.time.SimulatedClock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Does the same tasks as the threads would, one at a time, on the thread that advances a simulated clock. */
public final class CrankedWorkers implements Workers, SimulatedClock.Follower {
    private static final Duration RETRY = Duration.ofSeconds(30);

    private final Database database;
    private final TaskTable tasks;
    private final SimulatedClock clock;
    private final Consumer<Task> handler;
    private final Runnable detach;
    private TaskTable.@Nullable Next next;
    private boolean busy;

    public CrankedWorkers(Database database, TaskTable tasks, SimulatedClock clock, Consumer<Task> handler) {
        this.tasks = tasks;
        this.database = database;
        this.clock = clock;
        this.handler = handler;
        this.detach = clock.attach(this);
    }

    /** While it is at work it offers nothing, so a task that advances the clock is not started within itself. */
    @Override
    public Optional<Instant> nextDue() {
        if (busy) {
            return Optional.empty();
        }
        next = database.autoCommit(tx -> tasks.next(tx.sql())).orElse(null);
        return Optional.ofNullable(next).map(TaskTable.Next::due);
    }

    /** What a task throws reaches whoever advances the clock, and the task is tried again later, as after a crash. */
    @Override
    public void runNext() {
        Task task = requireNonNull(next).task();
        busy = true;
        try {
            tasks.perform(database, task, handler);
        } catch (RuntimeException | Error e) {
            database.autoCommit(
                    tx -> tasks.postpone(tx.sql(), task, clock.instant().plus(RETRY)));
            throw e;
        } finally {
            busy = false;
        }
    }

    @Override
    public void stop() {
        detach.run();
    }
}
