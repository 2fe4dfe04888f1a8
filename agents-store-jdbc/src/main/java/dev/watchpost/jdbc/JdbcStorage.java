package dev.watchpost.jdbc;

import static java.util.Objects.requireNonNull;

import dev.watchpost.dispatch.event.EventRow;
import dev.watchpost.dispatch.event.StagedEvents;
import dev.watchpost.doctor.Checkable;
import dev.watchpost.doctor.Checkup;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.internal.Tenants;
import dev.watchpost.jdbc.internal.sql.Connections;
import dev.watchpost.jdbc.internal.sql.Database;
import dev.watchpost.jdbc.internal.sql.Schema;
import dev.watchpost.jdbc.internal.sql.StoreCheck;
import dev.watchpost.jdbc.internal.sql.TableNames;
import dev.watchpost.jdbc.internal.sql.Transaction;
import dev.watchpost.jdbc.internal.table.JdbcTx;
import dev.watchpost.jdbc.internal.task.CrankedWorkers;
import dev.watchpost.jdbc.internal.task.TaskTable;
import dev.watchpost.jdbc.internal.task.ThreadedWorkers;
import dev.watchpost.store.Store;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.store.internal.Workers;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.trigger.Event;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The store's life: opened by its first runtime, and let go of by its last. */
final class JdbcStorage implements JdbcStore, Storage, Checkable {
    private record Opened(Database database, TaskTable tasks, InstantSource clock, Runnable close) {}

    private final Connections connections;
    private final TableNames names;
    private final boolean migrates;
    private int users;
    private volatile @Nullable Opened opened;

    JdbcStorage(Connections connections, TableNames names, boolean migrates) {
        this.connections = connections;
        this.names = names;
        this.migrates = migrates;
    }

    @Override
    public JdbcStore withPrefix(String prefix) {
        return new JdbcStorage(connections, TableNames.of(prefix), migrates);
    }

    @Override
    public JdbcStore withoutMigrations() {
        return new JdbcStorage(connections, names, false);
    }

    @Override
    public void open(InstantSource clock, Duration lease) {
        open(clock, lease, (schema, tx) -> {
            schema.migrate(tx, migrates);
            return true;
        });
    }

    @Override
    public boolean openAsItIs(InstantSource clock, Duration lease) {
        return open(clock, lease, Schema::isInUse);
    }

    private synchronized boolean open(InstantSource clock, Duration lease, BiPredicate<Schema, Transaction> prepare) {
        if (users == 0) {
            Connections.Open open = connections.open();
            try {
                Database database = new Database(open, names, lease);
                Schema schema = new Schema(database.dialect, names);
                if (database.write(tx -> prepare.test(schema, tx))) {
                    opened = new Opened(database, new TaskTable(clock), clock, open.close());
                }
            } finally {
                if (opened == null) {
                    open.close().run();
                }
            }
        }
        if (opened != null) {
            users++;
        }
        return opened != null;
    }

    @Override
    public void checkUp(Checkup checkup) {
        Connections.Open open = connections.open();
        try {
            new StoreCheck(new Database(open, names, Duration.ofMinutes(1)), migrates, checkup).run();
        } finally {
            open.close().run();
        }
    }

    @Override
    public synchronized void release() {
        if (--users == 0) {
            Opened last = opened();
            opened = null;
            last.close().run();
        }
    }

    @Override
    public <T> T write(Function<Tx, T> work) {
        Opened open = opened();
        return open.database().write(tx -> work.apply(new JdbcTx(tx, open.tasks())));
    }

    @Override
    public <T> T read(Function<Tx, T> work) {
        Opened open = opened();
        return open.database().autoCommit(tx -> work.apply(new JdbcTx(tx, open.tasks())));
    }

    @Override
    public <T> T service(Class<T> type) {
        return JdbcTx.service(type, this::database);
    }

    @Override
    public Store scratch() {
        return JdbcStore.temporary();
    }

    @Override
    public Workers startWorkers(Workers.Options options, InstantSource clock, Consumer<Task> handler) {
        if (options.runThreads() == 0) {
            return () -> {};
        }
        return clock instanceof SimulatedClock simulated
                ? new CrankedWorkers(database(), opened().tasks(), simulated, handler)
                : new ThreadedWorkers(database(), opened().tasks(), options, clock, handler);
    }

    @Override
    public String publish(Connection transaction, String tenant, Event event) {
        Opened open = opened;
        if (open == null) {
            throw new IllegalStateException("start a runtime on this store first");
        }
        try {
            if (transaction.getAutoCommit()) {
                throw new IllegalStateException(
                        "the connection is in auto-commit mode; outside a transaction, publish through the runtime");
            }
        } catch (SQLException e) {
            throw Database.unavailable(e);
        }
        EventRow row = EventRow.of(Tenants.checked(tenant), event, open.clock().instant());
        join(transaction, tx -> StagedEvents.add(tx, List.of(row)));
        return row.id();
    }

    @Override
    public Store joining(HostTransaction transaction) {
        return new JoiningJdbcStore(this, requireNonNull(transaction, "transaction"));
    }

    <T> T join(Connection hosts, Function<Tx, T> work) {
        Opened open = opened();
        return open.database().join(hosts, tx -> work.apply(new JdbcTx(tx, open.tasks())));
    }

    Database database() {
        return opened().database();
    }

    private Opened opened() {
        Opened open = opened;
        if (open == null) {
            throw new StoreUnavailableException("the store is closed", null);
        }
        return open;
    }
}
