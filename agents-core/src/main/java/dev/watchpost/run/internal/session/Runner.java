package dev.watchpost.run.internal.session;

import static java.util.Objects.requireNonNull;

import dev.watchpost.internal.LogContext;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.Listeners;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves a run's task: takes the run, has it executed, and stores how it ended. */
public final class Runner {
    /** Does the work of one kind of run. It may be started again at any point, and resumes from the journal. */
    @FunctionalInterface
    public interface Executor {
        Ending execute(RunSession session);
    }

    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);

    private final Storage storage;
    private final Timekeeper time;
    private final RunQueue queue;
    private final Listeners listeners;
    private final Executor executor;

    public Runner(Storage storage, Timekeeper time, RunQueue queue, Listeners listeners, Executor executor) {
        this.storage = storage;
        this.time = time;
        this.queue = queue;
        this.listeners = listeners;
        this.executor = executor;
    }

    public void handle(Task task) {
        storage.write(tx -> queue.pickUp(tx, task)).ifPresent(pickup -> {
            RunRow run = pickup.run();
            LogContext.with(run.tenant, run.agent, run.id, () -> work(task, pickup));
        });
    }

    private void work(Task task, RunQueue.Pickup pickup) {
        RunRow run = pickup.run();

        try {
            listeners.runStarted(run);
            RunSession session = new RunSession(storage, time, listeners, pickup);
            Ending ending = execute(session);
            session.leave(queue, task, ending);
            if (ending.status() == RunStatus.FAILED) {
                LOG.warn("Run {} of {} (tenant {}) failed: {}", run.id, run.agent, run.tenant, ending.reason());
            }
        } catch (RunSignal.Fenced e) {
            LOG.info("Run {} of {} (tenant {}) was cancelled or taken over", run.id, run.agent, run.tenant);
        } finally {
            listeners.runReleased(run);
        }
    }

    private Ending execute(RunSession session) {
        try {
            return executor.execute(session);
        } catch (RunSignal.Postponed postponed) {
            RunRow run = session.run();
            Instant due = time.instant().plus(postponed.delay);
            return new Ending(
                    RunStatus.RUNNING,
                    null,
                    requireNonNull(postponed.getMessage()),
                    "",
                    tx -> queue.resume(tx, queue.lock(tx, run.tenant, run.id).orElseThrow(), due));
        }
    }
}
