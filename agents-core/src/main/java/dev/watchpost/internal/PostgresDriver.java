package dev.watchpost.internal;

import java.util.Optional;

/**
 * What a connection of the PostgreSQL driver offers beyond JDBC, for working behind a pooler such as PgBouncer. There
 * the next transaction may run in another session, which lacks the statements that the driver prepared on the server.
 * The driver is the host's, and may be absent or on another path than ours, so it is called by name.
 */
public final class PostgresDriver {
    /** The interface to unwrap a connection to, if the driver is there. */
    public static final Optional<Class<?>> CONNECTION = find();

    private final Object connection;

    public PostgresDriver(Object unwrapped) {
        this.connection = unwrapped;
    }

    /** A pooler makes up the process id that it greets a client with, so that is not {@code pg_backend_pid()}. */
    public boolean isBehindPooler(int sessionPid) {
        try {
            return !CONNECTION
                    .orElseThrow()
                    .getMethod("getBackendPID")
                    .invoke(connection)
                    .equals(sessionPid);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the PostgreSQL driver has changed", e);
        }
    }

    /** Keeps statements from being prepared on the server, and gives what undoes that. */
    public Runnable stopPreparing() {
        int hosts = swapPrepareThreshold(0);
        return () -> swapPrepareThreshold(hosts);
    }

    private int swapPrepareThreshold(int threshold) {
        try {
            Class<?> type = CONNECTION.orElseThrow();
            int former = (int) type.getMethod("getPrepareThreshold").invoke(connection);
            type.getMethod("setPrepareThreshold", int.class).invoke(connection, threshold);
            return former;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the PostgreSQL driver has changed", e);
        }
    }

    private static Optional<Class<?>> find() {
        try {
            return Optional.of(Class.forName("org.postgresql.PGConnection"));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }
}
