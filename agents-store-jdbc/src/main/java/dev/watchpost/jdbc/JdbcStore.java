package dev.watchpost.jdbc;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Tenants;
import dev.watchpost.jdbc.internal.sql.Connections;
import dev.watchpost.jdbc.internal.sql.Dialect;
import dev.watchpost.jdbc.internal.sql.Schema;
import dev.watchpost.jdbc.internal.sql.TableNames;
import dev.watchpost.store.Store;
import dev.watchpost.trigger.Event;
import java.nio.file.Path;
import java.sql.Connection;
import javax.sql.DataSource;

/**
 * A {@link Store} in SQLite or PostgreSQL. The host supplies the JDBC driver. Nothing is opened until a runtime starts,
 * and several runtimes may share one instance. Thread-safe.
 */
public sealed interface JdbcStore extends Store permits JdbcStorage {
    /**
     * A store in an SQLite file, which is created with its folder if need be. It serves one process, and uses WAL with
     * {@code synchronous=FULL}.
     */
    static JdbcStore sqlite(Path file) {
        return new JdbcStorage(Connections.sqliteFile(file), TableNames.DEFAULT, true);
    }

    /** A store in a temporary SQLite file, deleted when its last runtime closes. It is fast, and survives no crash. */
    static JdbcStore temporary() {
        return new JdbcStorage(Connections.sqliteTemporary(), TableNames.DEFAULT, true);
    }

    /**
     * A store on the host's PostgreSQL or SQLite database. Pass a pool, and not one that joins the caller's transaction.
     * The store never closes it, and holds no connection while a model or a notifier is called.
     */
    static JdbcStore of(DataSource dataSource) {
        return new JdbcStorage(Connections.of(dataSource), TableNames.DEFAULT, true);
    }

    /**
     * The statements that create the tables, for a host that migrates by hand.
     *
     * @param database {@code postgresql} or {@code sqlite}
     * @param prefix as for {@link #withPrefix}
     * @param fromVersion the format that the database has now; 0 for none
     */
    static String ddl(String database, String prefix, int fromVersion) {
        return new Schema(Dialect.named(database), TableNames.of(prefix)).script(fromVersion);
    }

    /**
     * A store on the same database whose tables' names start with this; {@code watchpost_} by default. On PostgreSQL it
     * may start with a schema, as in {@code agents.} or {@code agents.wp_}, which is created if it is missing.
     *
     * @throws InvalidInputException unless both parts are lower-case letters, digits and {@code _}, up to 30 each
     */
    JdbcStore withPrefix(String prefix);

    /** A store on the same database that never changes the schema, and refuses to open one that is not current. */
    JdbcStore withoutMigrations();

    /**
     * This store for {@code RuntimeBuilder.store}, such that the runtime's {@code publish} joins the transaction that the
     * host has open on the calling thread. The event then exists if and only if the host commits.
     */
    Store joining(HostTransaction transaction);

    /** Publishes for the default tenant; see {@link #publish(Connection, String, Event)}. */
    default String publish(Connection transaction, Event event) {
        return publish(transaction, Tenants.DEFAULT, event);
    }

    /**
     * Publishes inside the host's own transaction on the store's database: the event exists if and only if the host
     * commits. A duplicate id is dropped without harm to the transaction. A node dispatches the event at its next poll.
     *
     * @return the event's id
     * @throws IllegalStateException if the connection is in auto-commit mode, or no runtime has this store open
     * @throws InvalidInputException if the payload is past the limits
     */
    String publish(Connection transaction, String tenant, Event event);
}
