package dev.watchpost.benchmarks.pipeline;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.time.Duration;
import java.time.Instant;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;

/** Bare db-scheduler, polling as Watchpost has it poll, with tasks that do nothing. */
final class DbSchedulerEngine implements Engine {
    private final OneTimeTask<Void> task;
    private final Scheduler scheduler;

    DbSchedulerEngine(DataSource pool, Tally tally) {
        Jdbi.create(pool).useHandle(handle -> handle.createScript("""
                CREATE TABLE scheduled_tasks (
                  task_name TEXT NOT NULL, task_instance TEXT NOT NULL, task_data BYTEA,
                  execution_time TIMESTAMPTZ NOT NULL, picked BOOLEAN NOT NULL, picked_by TEXT,
                  last_success TIMESTAMPTZ, last_failure TIMESTAMPTZ, consecutive_failures INTEGER,
                  last_heartbeat TIMESTAMPTZ, version BIGINT NOT NULL, priority SMALLINT,
                  PRIMARY KEY (task_name, task_instance));
                CREATE INDEX ON scheduled_tasks (execution_time);
                CREATE INDEX ON scheduled_tasks (last_heartbeat)""").execute());
        task = Tasks.oneTime("nothing").execute((instance, context) -> tally.done(Integer.parseInt(instance.getId())));
        scheduler = Scheduler.create(pool, task)
                .threads(WORKERS)
                .pollingInterval(Duration.ofSeconds(1))
                .pollUsingLockAndFetch(0.5, 1.0)
                .enableImmediateExecution()
                .build();
        scheduler.start();
    }

    @Override
    public void submit(int item) {
        scheduler.scheduleIfNotExists(task.instance(String.valueOf(item)), Instant.now());
    }

    @Override
    public void close() {
        scheduler.stop();
    }
}
