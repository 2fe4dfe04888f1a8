package dev.watchpost.run.internal.queue;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.model.internal.Mask;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import dev.watchpost.time.internal.Timekeeper;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls the host's listeners, so that one that throws or hangs harms neither the run nor the others. */
public final class Listeners {

    private final Storage storage;
    private final Timekeeper time;
    private final List<GuardedListener> listeners;
    private final @Nullable Mask mask;

    public Listeners(Storage storage, Timekeeper time, List<RunListener> listeners, @Nullable Mask mask) {
        this.storage = storage;
        this.time = time;
        this.listeners = listeners.stream()
                .map(listener -> new GuardedListener(listener, time))
                .toList();
        this.mask = mask;
    }

    /** Gives the action that tells the same listeners of the run's release. */
    public Runnable runStarted(RunRow run) {
        List<GuardedListener> told = tell(listener -> listener.runStarted(view(run)));
        return () -> told.forEach(each -> each.tell(listener -> listener.runReleased(view(run))));
    }

    public void stepFinished(RunRow run, StepRow step) {
        tell(listener -> listener.stepFinished(view(run), mask == null ? step : step.behind(mask)));
    }

    public void runEnded(Tx tx, RunRow run) {
        tx.afterCommit(() -> runFinished(run));
    }

    /** The runs are read one at a time after the commit, so that however many they are, they take no memory and hold no lock. */
    public void runsEnded(Tx tx, String tenant, List<String> ids) {
        if (!listeners.isEmpty()) {
            tx.afterCommit(() -> ids.forEach(
                    id -> storage.read(after -> after.table(RunTable.class).find(tenant, id))
                            .ifPresent(this::runFinished)));
        }
    }

    public void runFinished(RunRow run) {
        tell(listener -> listener.runFinished(view(run)));
    }

    public void approvalChanged(Tx tx, Approval approval) {
        tx.afterCommit(() -> tell(listener -> listener.approvalChanged(approval)));
    }

    public void alertSettled(Alert alert) {
        tell(listener -> listener.alertSettled(alert));
    }

    /** Makes many calls under one deadline, rather than hand each to a thread of its own. */
    public void onOneThread(Runnable calls) {
        try {
            if (!listeners.isEmpty()) {
                time.deadlines().run("the listeners", "", Deadlines.HOST_CALL, calls);
            }
        } catch (CallFailed | Timekeeper.Interrupted e) {
            // What they were told of is committed, and a failure has been logged.
        }
    }

    /** Few listeners ask about delivery, so it is read only when one does. */
    private Run view(RunRow run) {
        return new RunView(
                run, () -> storage.read(tx -> tx.table(AlertTable.class).statesOfRun(run.tenant, run.id)));
    }

    /** Gives those that were not passed over. */
    private List<GuardedListener> tell(Consumer<RunListener> call) {
        List<GuardedListener> told =
                listeners.stream().filter(each -> !each.hangs()).toList();
        told.forEach(each -> each.tell(call));
        return told;
    }
}
