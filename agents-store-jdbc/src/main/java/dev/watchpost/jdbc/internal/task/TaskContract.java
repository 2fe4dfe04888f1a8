package dev.watchpost.jdbc.internal.task;

import com.github.kagkarlsson.scheduler.ScheduledExecution;
import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.task.TaskInstanceId;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.jdbc.internal.sql.Database;
import dev.watchpost.store.internal.Task;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * What {@link TaskTable} relies on when it writes db-scheduler's rows: that the scheduler reads such a row as it was
 * meant, can change it, and raises its version when it does. A host's build may pick any release of the scheduler, so
 * this is tried on the one that is there.
 */
final class TaskContract {
    /** So that no worker takes the trial task. */
    private static final Duration FAR_AHEAD = Duration.ofDays(3650);

    private TaskContract() {}

    /** Throws {@link WatchpostException} if the scheduler would lose or repeat our tasks. */
    static void check(Database database, TaskTable tasks, SchedulerClient scheduler, Instant now) {
        Instant due = now.plus(FAR_AHEAD).truncatedTo(ChronoUnit.SECONDS);
        Task.Kind kind = Task.Kind.RETENTION;
        String id = database.write(tx -> tasks.add(tx, kind, "", " ", due));
        try {
            TaskInstanceId instance = TaskInstanceId.of(TaskTable.NAME, id);
            ScheduledExecution<Object> read =
                    scheduler.getScheduledExecution(instance).orElseThrow();
            scheduler.reschedule(instance, due.plusSeconds(1));
            long version = database.autoCommit(tx -> tasks.version(tx.sql(), kind, id));
            Task seen = TaskTable.decode(id, (byte[]) read.getData(), version);
            if (!read.getExecutionTime().equals(due) || !seen.equals(new Task(id, kind, "", " ", 2))) {
                throw new IllegalStateException(
                        "a task due at " + due + " came back as " + seen + " at " + read.getExecutionTime());
            }
        } catch (StoreUnavailableException e) {
            throw e;
        } catch (RuntimeException | LinkageError e) {
            throw new WatchpostException(
                    "db-scheduler cannot work with the store's task tables; use the release of it that agents-store-jdbc's pom names",
                    e);
        } finally {
            database.autoCommit(tx -> {
                tasks.cancel(tx.sql(), kind, id);
                return true;
            });
        }
    }
}
