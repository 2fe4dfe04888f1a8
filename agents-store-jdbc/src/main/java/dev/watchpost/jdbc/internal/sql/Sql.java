package dev.watchpost.jdbc.internal.sql;

import dev.watchpost.internal.Batches;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Selection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;

/**
 * Statements on one connection.
 *
 * <p>On PostgreSQL a round trip costs more than most of our statements, and locks are held for as many trips as follow
 * them. So within a transaction, a statement whose result nobody needs waits and travels with the next one, or with the
 * commit. The server still runs each by itself and in order; only a failure shows later. SQLite runs each at once, which
 * makes it the plain reference in every test that runs on both.
 */
public final class Sql {
    /** Each sequence of statements is prepared apart, so this bounds how many there are. */
    private static final int MAX_TOGETHER = 10;

    /** Each number of rows is prepared apart too. */
    private static final int ROWS_AN_INSERT = 25;

    private record Waiting(String sql, List<Argument> arguments) {}

    @FunctionalInterface
    private interface Reader<T> {
        T read(PreparedStatement executed) throws SQLException;
    }

    private final Handle handle;
    private final Dialect dialect;
    private final List<Waiting> waiting = new ArrayList<>();
    private boolean gathering;

    Sql(Handle handle, Dialect dialect) {
        this.handle = handle;
        this.dialect = dialect;
    }

    /** For a migration or an erasure, one statement of which may outlast the usual network time-out. */
    public void allowLongStatements() {
        try {
            NetworkTimeout.lengthen(handle.getConnection());
        } catch (SQLException e) {
            throw Database.unavailable(e);
        }
    }

    public Dialect dialect() {
        return dialect;
    }

    /** Lets statements wait, until {@link #commitWaiting}. */
    void gather() {
        gathering = true;
    }

    void commitWaiting() {
        if (!waiting.isEmpty()) {
            update("COMMIT");
        }
    }

    /** Runs a statement before any that follows, and not necessarily now. */
    public void later(String sql, @Nullable Object... arguments) {
        if (gathering && waiting.size() < MAX_TOGETHER) {
            waiting.add(new Waiting(sql, Arguments.of(dialect, arguments)));
        } else {
            send(sql, arguments, executed -> true);
        }
    }

    public int update(String sql, @Nullable Object... arguments) {
        return send(sql, arguments, PreparedStatement::getUpdateCount);
    }

    /** Runs the statement for each item, as {@link #later} does. */
    public <T> void updateEach(String sql, Collection<T> items, Function<T, List<?>> arguments) {
        if (items.size() == 1) {
            later(sql, arguments.apply(items.iterator().next()).toArray());
        } else if (!items.isEmpty()) {
            if (!waiting.isEmpty()) {
                exists("SELECT 1");
            }
            PreparedBatch batch = handle.prepareBatch(sql);
            items.forEach(item -> bind(
                            batch, Arguments.of(dialect, arguments.apply(item).toArray()))
                    .add());
            batch.execute();
        }
    }

    /**
     * Inserts a row for each item, many to a statement, as {@link #later} does.
     *
     * @param into as in {@code INSERT INTO t (a, b)}
     * @param row as in {@code (?, 0)}
     */
    public <T> void insertEach(String into, String row, List<T> items, Function<T, List<?>> arguments) {
        inChunks(into, row, items, arguments, this::later);
    }

    /** The same at once, skipping rows that are there already. Gives one column of those that it has inserted. */
    public <T> Set<String> insertNew(
            String into, String row, List<T> items, Function<T, List<?>> arguments, String column) {
        Set<String> inserted = new HashSet<>();
        inChunks(
                into,
                row,
                items,
                arguments,
                (sql, values) -> inserted.addAll(list(
                        sql + " ON CONFLICT DO NOTHING RETURNING " + column, result -> result.text(column), values)));
        return inserted;
    }

    private static <T> void inChunks(
            String into, String row, List<T> items, Function<T, List<?>> arguments, BiConsumer<String, Object[]> send) {
        for (List<T> chunk : Batches.of(items, ROWS_AN_INSERT)) {
            send.accept(
                    into + " VALUES " + String.join(", ", Collections.nCopies(chunk.size(), row)),
                    chunk.stream().map(arguments).flatMap(List::stream).toArray());
        }
    }

    public <T> List<T> list(String sql, Function<Row, T> mapper, @Nullable Object... arguments) {
        return send(sql, arguments, executed -> {
            List<T> rows = new ArrayList<>();
            try (ResultSet results = executed.getResultSet()) {
                while (results.next()) {
                    rows.add(mapper.apply(new Row(results)));
                }
            }
            return rows;
        });
    }

    public <T> Optional<T> first(String sql, Function<Row, T> mapper, @Nullable Object... arguments) {
        return list(sql, mapper, arguments).stream().findFirst();
    }

    public boolean exists(String sql, @Nullable Object... arguments) {
        return first(sql, row -> true, arguments).isPresent();
    }

    /** The first column of the first row; 0 if it is null or there is none. */
    public long number(String sql, @Nullable Object... arguments) {
        return first(sql, Row::firstNumber, arguments).orElse(0L);
    }

    /**
     * A tenant's rows in a table that has a {@code seq}, newest first.
     *
     * @param columns for each filter that the list knows, its column
     */
    public <T> Page<T> page(
            String table, String tenant, Query query, Map<String, String> columns, Function<Row, T> mapper) {
        return new Paging(this, table).page(tenant, (Selection) query, columns, mapper);
    }

    /**
     * The first rows of a table: up to the limit, fewer if they are large, and at least one if there is any.
     *
     * @param whereAndOrder as in {@code tenant = ? ORDER BY seq}
     */
    public <T> List<T> some(
            String table, String whereAndOrder, int limit, Function<Row, T> mapper, Object... arguments) {
        return new Paging(this, table).some(whereAndOrder, limit, mapper, List.of(arguments));
    }

    /** Deletes up to so many of the rows that meet a condition, and says how many. The table's alias is {@code t}. */
    public int deleteSome(String table, String where, int limit, Object... arguments) {
        return update(
                dialect.deleteFound(table, " FROM " + table + " t WHERE " + where + " LIMIT ?"),
                Stream.concat(Stream.of(arguments), Stream.of(limit)).toArray());
    }

    /** Arguments for {@link #updateEach}, some of which may be null. */
    public static List<?> values(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    /** Sends what waits and then this.  The reader starts at this statement's result. */
    private <T> T send(String sql, @Nullable Object[] arguments, Reader<T> reader) {
        int skipped = waiting.size();
        waiting.add(new Waiting(sql, Arguments.of(dialect, arguments)));
        String text =
                waiting.size() == 1 ? sql : waiting.stream().map(Waiting::sql).collect(Collectors.joining(";"));
        List<Argument> all = new ArrayList<>();
        waiting.forEach(statement -> all.addAll(statement.arguments()));
        waiting.clear();
        try (Update statement = bind(handle.createUpdate(text), all)) {
            return statement.execute((execution, context) -> {
                PreparedStatement executed = execution.get();
                for (int i = 0; i < skipped; i++) {
                    executed.getMoreResults();
                }
                return reader.read(executed);
            });
        }
    }

    private static <S extends SqlStatement<S>> S bind(S statement, List<Argument> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            statement.bind(i, arguments.get(i));
        }
        return statement;
    }
}
