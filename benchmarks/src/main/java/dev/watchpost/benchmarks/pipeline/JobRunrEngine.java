package dev.watchpost.benchmarks.pipeline;

import java.time.Duration;
import javax.sql.DataSource;
import org.jobrunr.configuration.JobRunr;
import org.jobrunr.scheduling.JobScheduler;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.server.JobActivator;
import org.jobrunr.storage.sql.common.SqlStorageProviderFactory;

/** JobRunr with jobs that do nothing. */
final class JobRunrEngine implements Engine {
    private static final int SHORTEST_POLL_SECONDS = 5;

    private final JobScheduler scheduler;

    JobRunrEngine(DataSource pool, Tally tally) {
        scheduler = JobRunr.configure()
                .useJobActivator(new JobActivator() {
                    @Override
                    public <T> T activateJob(Class<T> type) {
                        return type.cast(tally);
                    }
                })
                .useStorageProvider(SqlStorageProviderFactory.using(pool))
                .useBackgroundJobServer(BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
                        .andWorkerCount(WORKERS)
                        .andPollIntervalInSeconds(SHORTEST_POLL_SECONDS))
                .initialize()
                .getJobScheduler();
    }

    @Override
    public void submit(int item) {
        scheduler.<Tally>enqueue(tally -> tally.done(item));
    }

    /** Its workers notice new jobs only at a poll, so it is filled first, and the wait for that poll is not counted. */
    @Override
    public Duration feed(Runnable submitAll, Tally tally) {
        JobRunr.getBackgroundJobServer().pauseProcessing();
        submitAll.run();
        long submitted = System.nanoTime();
        JobRunr.getBackgroundJobServer().resumeProcessing();
        return Duration.ofNanos(Math.max(0, tally.awaitFirstStart() - submitted));
    }

    @Override
    public void close() {
        JobRunr.destroy();
    }
}
