package dev.watchpost.jdbc.internal.task;

import static java.util.Objects.requireNonNull;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.logging.LogLevel;
import com.github.kagkarlsson.scheduler.serializer.Serializer;
import com.github.kagkarlsson.scheduler.task.helper.CustomTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.internal.FaultLog;
import dev.watchpost.internal.Redacted;
import dev.watchpost.jdbc.internal.sql.Database;
import dev.watchpost.jdbc.internal.sql.Dialect;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Workers;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One db-scheduler instance for each pool of tasks. */
public final class ThreadedWorkers implements Workers {
    private static final int DELIVERY_THREADS = 8;
    private static final int SHORT_TASK_THREADS = 4;
    private static final int HEARTBEATS_PER_LEASE = 4;
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(1);

    private final TaskTable tasks;
    private final InstantSource clock;
    private final Options options;
    private final FaultLog faults;
    private final Map<Task.Pool, Scheduler> schedulers = new EnumMap<>(Task.Pool.class);
    private final Runnable stopListening;
    private volatile @Nullable Future<?> lookOut;
    /** Two threads, so that no alarm waits for the look-out. */
    private final ScheduledExecutorService alarms = Executors.newScheduledThreadPool(2, work -> {
        Thread thread = new Thread(work, "watchpost-alarms");
        thread.setDaemon(true);
        return thread;
    });

    public ThreadedWorkers(
            Database database, TaskTable tasks, Options options, InstantSource clock, Consumer<Task> handler) {
        this.tasks = tasks;
        this.clock = clock;
        this.options = options;
        this.faults = new FaultLog(LoggerFactory.getLogger(ThreadedWorkers.class), clock);
        for (Task.Pool pool : Task.Pool.values()) {
            schedulers.put(pool, scheduler(database, pool, handler));
        }
        TaskContract.check(database, tasks, scheduler(Task.Pool.TIMERS), clock.instant());
        stopListening = tasks.onAdded(this::wakeFor);
        schedulers.values().forEach(Scheduler::start);
    }

    private Scheduler scheduler(Task.Pool pool) {
        return requireNonNull(schedulers.get(pool));
    }

    private Scheduler scheduler(Database database, Task.Pool pool, Consumer<Task> handler) {
        CustomTask<byte[]> task = Tasks.custom(TaskTable.NAME, byte[].class)
                .onFailure((failed, operations) -> operations.reschedule(
                        failed, clock.instant().plus(backoff(failed.getExecution().consecutiveFailures))))
                .onDeadExecution((dead, operations) -> operations.reschedule(dead, dead.getExecution().executionTime))
                .execute((instance, context) -> {
                    Task ours = TaskTable.decode(instance.getId(), instance.getData(), context.getExecution().version);
                    String part = "the worker for '" + ours.kind().storedName() + "' tasks";
                    try {
                        tasks.perform(database, pool, ours, handler);
                        faults.worked(part);
                    } catch (RuntimeException | Error e) {
                        faults.failed(part, e);
                        // The scheduler logs it at DEBUG, and it may come from the host's code.
                        throw e instanceof StoreUnavailableException away ? away : Redacted.of(e);
                    } finally {
                        // A stop interrupts us, and the task must still be handed back through the pool.
                        Thread.interrupted();
                    }
                    return (completed, operations) -> {};
                });
        SchedulerBuilder builder = Scheduler.create(database.dataSource, task)
                .tableName(database.names.apply(TaskTable.table(pool)))
                .failureLogging(LogLevel.DEBUG, true)
                .jdbcCustomization(database.dialect.forScheduler())
                .schedulerName(new SchedulerName.Fixed(
                        "watchpost-" + ProcessHandle.current().pid()))
                .serializer(new RawBytes())
                .clock(clock::instant)
                .commitWhenAutocommitDisabled(true)
                .threads(threads(pool))
                .pollingInterval(options.pollInterval())
                .heartbeatInterval(options.lease().dividedBy(HEARTBEATS_PER_LEASE))
                .missedHeartbeatsLimit(HEARTBEATS_PER_LEASE)
                .shutdownMaxWait(options.drain());
        // Never more tasks than threads: one that is picked and waits for a thread has no heartbeat.
        return (database.dialect == Dialect.POSTGRESQL
                        ? builder.pollUsingLockAndFetch(0.5, 1.0)
                        : builder.pollUsingFetch(0.5, 1.0))
                .build();
    }

    private int threads(Task.Pool pool) {
        return switch (pool) {
            case RUNS -> options.runThreads();
            case DELIVERIES -> DELIVERY_THREADS;
            case TIMERS, CALLBACKS -> SHORT_TASK_THREADS;
        };
    }

    private static Duration backoff(int failures) {
        return Collections.min(List.of(Duration.ofSeconds(1L << Math.min(failures, 10)), LONGEST_RETRY));
    }

    /** Looks for a task of ours when it falls due, if that is too soon to leave to the next poll. */
    private void wakeFor(Task.Kind kind, Instant due) {
        Scheduler scheduler = scheduler(kind.pool());
        Duration wait = Duration.between(clock.instant(), due);
        if (wait.isNegative() || wait.isZero()) {
            scheduler.triggerCheckForDueExecutions();
        } else if (wait.compareTo(options.pollInterval().multipliedBy(2)) <= 0) {
            try {
                Future<?> unused = alarms.schedule(
                        scheduler::triggerCheckForDueExecutions, wait.toMillis() + 1, TimeUnit.MILLISECONDS);
            } catch (RejectedExecutionException stopping) {
                // The task is stored, and the next node to poll finds it.
            }
        }
    }

    @Override
    public void watch(Offers offers) {
        String part = "the look-out for other nodes' runs";
        Runnable look = () -> {
            try {
                offers.take();
                faults.worked(part);
            } catch (RuntimeException e) {
                faults.failed(part, e);
            }
        };
        lookOut = alarms.scheduleWithFixedDelay(look, 0, options.pollInterval().toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void stop() {
        if (lookOut != null) {
            lookOut.cancel(false);
        }
        // In the pools' order, runs first: those that are draining still want their alerts delivered.
        schedulers.values().forEach(Scheduler::stop);
        stopListening.run();
        alarms.shutdownNow();
    }

    private static final class RawBytes implements Serializer {
        @Override
        public byte[] serialize(Object data) {
            return (byte[]) data;
        }

        @Override
        public <T> T deserialize(Class<T> type, byte[] data) {
            return type.cast(data);
        }
    }
}
