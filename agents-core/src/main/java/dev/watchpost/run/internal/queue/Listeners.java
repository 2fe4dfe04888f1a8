package dev.watchpost.run.internal.queue;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.model.internal.Mask;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls the host's listeners, so that one that throws or hangs harms neither the run nor the others. */
public final class Listeners {

    private final Storage storage;
    private final List<GuardedListener> listeners;
    private final @Nullable Mask mask;

    public Listeners(Storage storage, Timekeeper time, List<RunListener> listeners, @Nullable Mask mask) {
        this.storage = storage;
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
        tx.afterCommit(() -> tell(listener -> listener.runFinished(view(run))));
    }

    public void approvalChanged(Tx tx, Approval approval) {
        tx.afterCommit(() -> tell(listener -> listener.approvalChanged(approval)));
    }

    public void alertSettled(Alert alert) {
        tell(listener -> listener.alertSettled(alert));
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
