package dev.watchpost.run.internal;

import dev.watchpost.error.NotFoundException;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.run.OwedWork;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.Runs;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.owed.OwedTable;
import dev.watchpost.run.internal.owed.Retries;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.RunView;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@link Runs} on the store. */
public record StoredRuns(String tenant, Audit audit, Storage storage, Timekeeper time, RunQueue queue, Retries retries)
        implements Runs {
    @Override
    public Run get(String id) {
        return storage.read(tx -> RunView.read(tx, find(tx, id)));
    }

    @Override
    public Page<Run> list(Query query) {
        return storage.read(tx -> tx.table(RunTable.class).list(tenant, query).map(row -> RunView.read(tx, row)));
    }

    @Override
    public List<Step> stepsAfter(String id, int number) {
        return storage.read(tx -> List.copyOf(tx.table(RunTable.class).steps(tenant, find(tx, id).id, number)));
    }

    @Override
    public Run await(String id, Duration timeout) {
        AtomicReference<@Nullable Run> latest = new AtomicReference<>();
        time.await(timeout, () -> {
            Run run = get(id);
            latest.set(run);
            return run.status().isFinal() || run.status() == RunStatus.BLOCKED_FOR_REVIEW;
        });
        return Optional.ofNullable(latest.get())
                .orElseThrow(() -> new StoreUnavailableException("the store did not answer in time", null));
    }

    @Override
    public boolean cancel(String id, String operator) {
        return storage.write(tx -> {
            boolean cancelled =
                    queue.cancel(tx, tenant, id, Ending.cancelled(RunReason.CANCELLED, "cancelled by " + operator));
            if (cancelled) {
                audit.by(operator).record(tx, "cancelled run", id, find(tx, id).agent);
            }
            return cancelled;
        });
    }

    @Override
    public Page<OwedWork> owed(Query query) {
        return storage.read(tx -> tx.table(OwedTable.class).list(tenant, query)).map(work -> work);
    }

    @Override
    public String retry(String owedId, String operator) {
        return storage.write(tx -> {
            recordOnWork(tx, "retried work", owedId, operator);
            return retries.retry(tx, tenant, owedId, operator);
        });
    }

    @Override
    public int retryAll(String cause, String operator) {
        return storage.write(tx -> {
            audit.by(operator).record(tx, "retried all work", cause, null);
            return retries.retryAll(tx, tenant, cause, operator);
        });
    }

    @Override
    public void dismiss(String owedId, String operator) {
        storage.change(tx -> {
            recordOnWork(tx, "dismissed work", owedId, operator);
            retries.dismiss(tx, tenant, owedId, operator);
        });
    }

    @Override
    public int dismissAll(String cause, String operator) {
        int first = storage.write(tx -> {
            audit.by(operator).record(tx, "dismissed all work", cause, null);
            return retries.dismissSome(tx, tenant, cause, operator);
        });
        return first
                + IntStream.generate(() -> storage.write(tx -> retries.dismissSome(tx, tenant, cause, operator)))
                        .takeWhile(dismissed -> dismissed > 0)
                        .sum();
    }

    private void recordOnWork(Tx tx, String action, String owedId, String operator) {
        String agent = tx.table(OwedTable.class)
                .find(tenant, owedId)
                .map(OwedWork::agent)
                .orElse(null);
        audit.by(operator).record(tx, action, owedId, agent);
    }

    private RunRow find(Tx tx, String id) {
        return tx.table(RunTable.class).find(tenant, id).orElseThrow(() -> new NotFoundException("run", id));
    }
}
