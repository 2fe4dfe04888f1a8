package dev.watchpost.tools.internal.sql;

import dev.watchpost.internal.PostgresDriver;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Whether a pooler such as PgBouncer stands in front of the database; {@link PostgresDriver} says why that matters. */
public enum Pooler {
    ABSENT,
    PRESENT;

    public static Pooler before(Connection connection) throws SQLException {
        Class<?> driver = PostgresDriver.CONNECTION.orElse(null);
        if (driver == null || !connection.isWrapperFor(driver)) {
            return ABSENT;
        }
        try (Statement statement = connection.createStatement();
                ResultSet pid = statement.executeQuery("SELECT pg_catalog.pg_backend_pid()")) {
            return pid.next() && driverOf(connection).isBehindPooler(pid.getInt(1)) ? PRESENT : ABSENT;
        }
    }

    /** Makes the connection safe to use until the exit is closed. */
    public Sandbox.Exit allowFor(Connection connection) throws SQLException {
        if (this == ABSENT) {
            return () -> {};
        }
        Runnable restore = driverOf(connection).stopPreparing();
        return () -> {
            try {
                // Left to the pool, the rollback would be a prepared statement again.
                if (!connection.getAutoCommit()) {
                    connection.rollback();
                }
            } finally {
                restore.run();
            }
        };
    }

    private static PostgresDriver driverOf(Connection connection) throws SQLException {
        return new PostgresDriver(connection.unwrap(PostgresDriver.CONNECTION.orElseThrow()));
    }
}
