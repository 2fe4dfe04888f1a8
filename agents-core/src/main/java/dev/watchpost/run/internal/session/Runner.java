package dev.watchpost.run.internal.session;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.internal.LogContext;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.Listeners;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.time.internal.Call;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Serves a run's task: takes the run, has it executed, and stores how it ended. The run has a thread of its own, for its
 * listeners, tools and code alike. The worker only watches over it, and so is free again when the run's time is up or
 * the run is cancelled, whatever that thread is stuck in.
 */
public final class Runner {
    /** Does the work of one kind of run. It may be started again at any point, and resumes from the journal. */
    @FunctionalInterface
    public interface Executor {
        Ending execute(RunSession session);
    }

    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);

    /** How often a worker looks whether its run is still its own. */
    private static final Duration CHECK_EVERY = Duration.ofSeconds(1);

    private final Storage storage;
    private final Timekeeper time;
    private final RunQueue queue;
    private final Listeners listeners;
    private final Executor executor;
    private final Handover handover;

    public Runner(
            Storage storage,
            Timekeeper time,
            RunQueue queue,
            Listeners listeners,
            Executor executor,
            Handover handover) {
        this.handover = handover;
        this.storage = storage;
        this.time = time;
        this.queue = queue;
        this.listeners = listeners;
        this.executor = executor;
    }

    public void handle(Task task) {
        storage.write(tx -> queue.pickUp(tx, task)).ifPresent(pickup -> {
            RunRow run = pickup.run();
            LogContext.with(run.tenant, run.agent, run.id, () -> {
                RunSession session = new RunSession(storage, time, listeners, pickup);
                if (time.isSimulated()) {
                    work(task, session);
                } else {
                    supervise(task, session);
                }
            });
        });
    }

    private void supervise(Task task, RunSession session) {
        RunRow run = session.run();
        Call<Boolean> call;
        try {
            call = time.deadlines().start("the agent", run.tenant + " " + run.agent, () -> {
                work(task, session);
                return true;
            });
        } catch (CallFailed refused) {
            end(task, run, Ending.failed(RunReason.TIME_LIMIT, refused.reason()));
            return;
        }
        try {
            if (awaitEnd(call, session)) {
                call.result();
            } else if (session.untilAbandoned().isNegative()) {
                call.interrupt();
                call.abandon();
                end(
                        task,
                        run,
                        Ending.failed(RunReason.TIME_LIMIT, "a call did not come back within the run's time limit"));
            }
        } catch (InterruptedException stopping) {
            cutOff(call);
        } finally {
            call.abandon();
        }
    }

    /**
     * False once the run's time is up or it has changed hands. A cancel interrupts nothing, since a tool may be half-way
     * through a change; the run's next write is refused.
     */
    private boolean awaitEnd(Call<?> call, RunSession session) throws InterruptedException {
        while (!call.await(Collections.min(List.of(CHECK_EVERY, session.untilAbandoned())))) {
            if (session.untilAbandoned().isNegative()) {
                return false;
            }
            if (hasChangedHands(session.run())) {
                return call.await(CHECK_EVERY);
            }
        }
        return true;
    }

    private boolean hasChangedHands(RunRow run) {
        try {
            return storage.read(tx -> tx.table(RunTable.class).find(run.tenant, run.id))
                    .filter(current -> current.epoch == run.epoch)
                    .isEmpty();
        } catch (StoreUnavailableException e) {
            return false;
        }
    }

    /** The node is stopping. Unless the run ends at once, its task goes back for another node. */
    private static void cutOff(Call<?> call) {
        call.interrupt();
        try {
            if (call.await(Watchdog.GRACE)) {
                call.result();
                return;
            }
        } catch (InterruptedException again) {
            Thread.currentThread().interrupt();
        }
        throw new Timekeeper.Interrupted();
    }

    /** Ends a run from outside. It keeps clear of the session, whose lock the run's own thread may hold. */
    private void end(Task task, RunRow run, Ending ending) {
        storage.change(tx -> {
            tx.complete(task);
            queue.lock(tx, run.tenant, run.id)
                    .filter(current -> current.epoch == run.epoch)
                    .ifPresent(current -> {
                        queue.leave(tx, current, ending);
                        tx.afterCommit(() -> logFailure(run, ending));
                    });
        });
    }

    private void work(Task task, RunSession session) {
        RunRow run = session.run();
        Optional<Ending> instead = handover.insteadOf(session);
        boolean passesOn = instead.filter(ending -> !ending.status().isFinal()).isPresent();
        Runnable released = passesOn ? () -> {} : listeners.runStarted(run);
        try {
            Ending ending = instead.orElseGet(() -> execute(session));
            session.leave(queue, task, ending);
            logFailure(run, ending);
        } catch (RunSignal.Fenced e) {
            LOG.info("Run {} of {} (tenant {}) was cancelled, timed out or taken over", run.id, run.agent, run.tenant);
        } finally {
            released.run();
        }
    }

    /** Of work that fails again and again, only the first run is worth a warning. */
    private static void logFailure(RunRow run, Ending ending) {
        if (ending.status() == RunStatus.FAILED) {
            LOG.atLevel(run.retryOf == null ? Level.WARN : Level.DEBUG)
                    .log("Run {} of {} (tenant {}) failed: {}", run.id, run.agent, run.tenant, ending.reason());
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
