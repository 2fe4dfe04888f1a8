package dev.watchpost.jdbc.internal.sql;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Without a time-out, a server that has gone without a word holds a worker for ever. It is set on the data source, since
 * db-scheduler borrows from that too. A connection that has the host's own time-out keeps it.
 */
final class NetworkTimeout {
    private static final Duration USUAL = Duration.ofSeconds(60);
    private static final Duration LONG = Duration.ofHours(1);

    private NetworkTimeout() {}

    static DataSource on(DataSource source) {
        return Proxies.lending(source, NetworkTimeout::limit);
    }

    /** Lasts until the connection goes back. */
    static void lengthen(Connection connection) throws SQLException {
        if (Proxy.isProxyClass(connection.getClass()) && Proxy.getInvocationHandler(connection) instanceof Limited) {
            set(connection, LONG);
        }
    }

    private static Connection limit(Connection connection) throws SQLException {
        try {
            if (connection.getNetworkTimeout() != 0) {
                return connection;
            }
            set(connection, USUAL);
            return Proxies.of(Connection.class, new Limited(connection));
        } catch (SQLException e) {
            try (connection) {
                throw e;
            }
        }
    }

    /** Gives the connection back to its pool as it came. */
    private record Limited(Connection connection) implements InvocationHandler {
        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
            if (!method.getName().equals("close")) {
                return Proxies.call(connection, method, arguments);
            }
            try (connection) {
                if (!connection.isClosed()) {
                    set(connection, Duration.ZERO);
                }
                return null;
            }
        }
    }

    private static void set(Connection connection, Duration timeout) throws SQLException {
        connection.setNetworkTimeout(Runnable::run, (int) timeout.toMillis());
    }
}
