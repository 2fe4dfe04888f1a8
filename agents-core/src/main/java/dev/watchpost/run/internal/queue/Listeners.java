package dev.watchpost.run.internal.queue;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.internal.Redacted;
import dev.watchpost.model.internal.Mask;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls the host's listeners, so that one that throws harms neither the run nor the others. */
public final class Listeners {
    private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

    private final Storage storage;
    private final List<RunListener> listeners;
    private final @Nullable Mask mask;

    public Listeners(Storage storage, List<RunListener> listeners, @Nullable Mask mask) {
        this.storage = storage;
        this.listeners = List.copyOf(listeners);
        this.mask = mask;
    }

    public void runStarted(RunRow run) {
        tell(listener -> listener.runStarted(view(run)));
    }

    public void runReleased(RunRow run) {
        tell(listener -> listener.runReleased(view(run)));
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

    private void tell(Consumer<RunListener> call) {
        for (RunListener listener : listeners) {
            try {
                call.accept(listener);
            } catch (RuntimeException e) {
                LOG.warn("Listener {} failed", listener.getClass().getName(), Redacted.of(e));
            }
        }
    }
}
