package dev.watchpost.jdbc.internal.sql;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What the wrappers of the host's data source and its connections are made with. */
final class Proxies {
    /** Gives the connection that is lent in the place of one from the pool. */
    @FunctionalInterface
    interface Lender {
        Connection lend(Connection borrowed) throws SQLException;
    }

    private Proxies() {}

    static DataSource lending(DataSource source, Lender lender) {
        return of(DataSource.class, (unused, method, arguments) -> {
            Object result = call(source, method, arguments);
            return result instanceof Connection connection ? lender.lend(connection) : result;
        });
    }

    static <T> T of(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Proxies.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    /** Passes a call on, and throws what the target threw. */
    static @Nullable Object call(Object target, Method method, Object @Nullable [] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
