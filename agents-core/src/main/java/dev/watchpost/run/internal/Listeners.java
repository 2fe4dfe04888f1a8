package dev.watchpost.run.internal;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.internal.AlertTable;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.Step;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls the host's listeners, so that one that throws harms neither the run nor the others. */
public final class Listeners {
    private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

    private final Storage storage;
    private final List<RunListener> listeners;

    public Listeners(Storage storage, List<RunListener> listeners) {
        this.storage = storage;
        this.listeners = List.copyOf(listeners);
    }

    void runStarted(RunRow run) {
        tell(listener -> listener.runStarted(view(run)));
    }

    void stepFinished(RunRow run, Step step) {
        tell(listener -> listener.stepFinished(view(run), step));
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
                LOG.warn("Listener {} failed", listener.getClass().getName(), e);
            }
        }
    }
}
