package dev.watchpost.jdbc.internal.sql;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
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
        return proxy(DataSource.class, (unused, method, arguments) -> {
            Object result = call(source, method, arguments);
            return result instanceof Connection connection ? limit(connection) : result;
        });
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
            return proxy(Connection.class, new Limited(connection));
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
                return call(connection, method, arguments);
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

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(NetworkTimeout.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static @Nullable Object call(Object target, Method method, Object @Nullable [] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
