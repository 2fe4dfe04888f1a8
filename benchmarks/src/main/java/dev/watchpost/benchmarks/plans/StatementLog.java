package dev.watchpost.benchmarks.plans;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Notes the statements that are sent through a data source, with their arguments. */
public final class StatementLog {
    /** A call such as {@code setString(2, "a")}, without its position. */
    record Argument(Method setter, List<@Nullable Object> values) {
        void bind(PreparedStatement statement, int position) {
            call(
                    statement,
                    setter,
                    Stream.concat(Stream.of(position), values.stream()).toArray());
        }
    }

    record Sent(String sql, List<Argument> arguments) {}

    @FunctionalInterface
    private interface Watcher {
        @Nullable
        Object called(Method method, @Nullable Object[] arguments, @Nullable Object result);
    }

    private final DataSource dataSource;
    private final List<Sent> sent = Collections.synchronizedList(new ArrayList<>());

    public StatementLog(DataSource real) {
        dataSource = watch(
                DataSource.class,
                real,
                (method, arguments, result) -> result instanceof Connection connection ? watch(connection) : result);
    }

    public DataSource dataSource() {
        return dataSource;
    }

    public long count() {
        return sent.size();
    }

    /** What has been sent since the last call. */
    List<Sent> drain() {
        List<Sent> drained = List.copyOf(sent);
        sent.clear();
        return drained;
    }

    private Connection watch(Connection connection) {
        return watch(Connection.class, connection, (method, arguments, result) -> {
            if (result instanceof PreparedStatement prepared && method.getName().equals("prepareStatement")) {
                return watch(PreparedStatement.class, prepared, noting(String.valueOf(arguments[0])));
            }
            return result instanceof Statement plain ? watch(Statement.class, plain, noting("")) : result;
        });
    }

    private Watcher noting(String prepared) {
        SortedMap<Integer, Argument> bound = new TreeMap<>();
        return (method, arguments, result) -> {
            if (method.getName().startsWith("set")
                    && arguments.length > 1
                    && arguments[0] instanceof Integer position) {
                bound.put(
                        position, new Argument(method, Arrays.asList(arguments).subList(1, arguments.length)));
            } else if (method.getName().startsWith("execute")) {
                note(
                        prepared.isEmpty() ? String.valueOf(arguments[0]) : prepared,
                        bound.values().iterator());
            }
            return result;
        };
    }

    /** One call may carry several statements. None of ours has a semicolon or a question mark inside a string. */
    private void note(String statements, Iterator<Argument> arguments) {
        for (String sql : statements.split(";", -1)) {
            long count = sql.chars().filter(c -> c == '?').count();
            sent.add(new Sent(
                    sql.strip(), Stream.generate(arguments::next).limit(count).toList()));
        }
    }

    private static <T> T watch(Class<T> type, T real, Watcher watcher) {
        return type.cast(Proxy.newProxyInstance(
                StatementLog.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, given) -> {
                    Object[] arguments = requireNonNullElse(given, new Object[0]);
                    try {
                        return watcher.called(method, arguments, method.invoke(real, arguments));
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                }));
    }

    private static void call(Object target, Method method, Object[] arguments) {
        try {
            method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
