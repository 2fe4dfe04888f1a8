package dev.watchpost.jdbc.internal.sql;

import dev.watchpost.internal.PostgresDriver;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/**
 * Lends connections that prepare nothing on the server, where a pooler such as PgBouncer stands in front of PostgreSQL;
 * {@link PostgresDriver} says why. This wraps the data source, since db-scheduler takes its connections by itself.
 */
final class BehindPooler {
    private BehindPooler() {}

    /** The host's data source itself, unless there is a pooler. */
    static DataSource adapt(DataSource hosts) throws SQLException {
        Class<?> driver = PostgresDriver.CONNECTION.orElse(null);
        if (driver == null || !hasPooler(hosts, driver)) {
            return hosts;
        }
        return Proxies.lending(hosts, connection -> lend(connection, driver));
    }

    static boolean hasPooler(DataSource source) throws SQLException {
        return PostgresDriver.CONNECTION.isPresent() && hasPooler(source, PostgresDriver.CONNECTION.get());
    }

    private static boolean hasPooler(DataSource hosts, Class<?> driver) throws SQLException {
        try (Connection connection = hosts.getConnection()) {
            if (!connection.isWrapperFor(driver)) {
                return false;
            }
            boolean autoCommit = connection.getAutoCommit();
            // A transaction would end in a prepared statement, which might clash already.
            connection.setAutoCommit(true);
            try (Statement statement = connection.createStatement();
                    ResultSet session = statement.executeQuery("SELECT pg_backend_pid()")) {
                return session.next()
                        && new PostgresDriver(connection.unwrap(driver)).isBehindPooler(session.getInt(1));
            } finally {
                connection.setAutoCommit(autoCommit);
            }
        }
    }

    private static Connection lend(Connection connection, Class<?> driver) throws SQLException {
        Runnable restore = new PostgresDriver(connection.unwrap(driver)).stopPreparing();
        return Proxies.of(Connection.class, (unused, method, arguments) -> {
            if (!method.getName().equals("close") || connection.isClosed()) {
                return Proxies.call(connection, method, arguments);
            }
            try (connection) {
                // Left to the pool, the rollback would be a prepared statement again.
                if (!connection.getAutoCommit()) {
                    connection.rollback();
                }
                restore.run();
                return null;
            }
        });
    }
}
