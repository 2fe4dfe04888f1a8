package dev.watchpost.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jspecify.annotations.Nullable;

/** Statements on one connection, with our types bound the same way everywhere. */
record Sql(Handle handle, Dialect dialect) {
    /** A time in one of db-scheduler's columns, which are not ours to choose. */
    record TaskTime(Instant instant) {}

    int update(String sql, @Nullable Object... arguments) {
        return bind(handle.createUpdate(sql), arguments).execute();
    }

    <T> void updateEach(String sql, Collection<T> items, Function<T, List<?>> arguments) {
        if (items.size() == 1) {
            update(sql, arguments.apply(items.iterator().next()).toArray());
        } else if (!items.isEmpty()) {
            PreparedBatch batch = handle.prepareBatch(sql);
            items.forEach(item -> bind(batch, arguments.apply(item).toArray()).add());
            batch.execute();
        }
    }

    <T> List<T> list(String sql, Function<Row, T> mapper, @Nullable Object... arguments) {
        return bind(handle.createQuery(sql), arguments)
                .map((results, context) -> mapper.apply(new Row(results)))
                .list();
    }

    <T> Optional<T> first(String sql, Function<Row, T> mapper, @Nullable Object... arguments) {
        return list(sql, mapper, arguments).stream().findFirst();
    }

    boolean exists(String sql, @Nullable Object... arguments) {
        return first(sql, row -> true, arguments).isPresent();
    }

    /** The first column of the first row; 0 if it is null or there is none. */
    long number(String sql, @Nullable Object... arguments) {
        return first(sql, Row::firstNumber, arguments).orElse(0L);
    }

    /**
     * A tenant's rows in a table that has a {@code seq}, newest first.
     *
     * @param columns for each filter that the list knows, its column
     */
    <T> Page<T> page(String table, String tenant, Query query, Map<String, String> columns, Function<Row, T> mapper) {
        StringBuilder sql = new StringBuilder("SELECT * FROM " + table + " WHERE tenant = ? AND seq < ?");
        List<Object> arguments = new ArrayList<>(List.of(tenant, query.position()));
        query.filters().forEach((filter, value) -> {
            if (!columns.containsKey(filter)) {
                throw new InvalidInputException(filter, "this list cannot be filtered by it");
            }
            sql.append(" AND ").append(columns.get(filter)).append(" = ?");
            arguments.add(value);
        });
        arguments.add(query.limit() + 1);
        List<Map.Entry<Long, T>> rows = list(
                sql + " ORDER BY seq DESC LIMIT ?",
                row -> Map.entry(row.number("seq"), mapper.apply(row)),
                arguments.toArray());
        String next = rows.size() > query.limit()
                ? rows.get(query.limit() - 1).getKey().toString()
                : null;
        return new Page<>(
                rows.stream().limit(query.limit()).map(Map.Entry::getValue).toList(), next);
    }

    /** Arguments for {@link #updateEach}, some of which may be null. */
    static List<?> values(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    private <S extends SqlStatement<S>> S bind(S statement, @Nullable Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            Object value = arguments[i];
            statement.bind(i, (Argument) (position, prepared, context) -> set(prepared, position, value));
        }
        return statement;
    }

    private void set(PreparedStatement statement, int position, @Nullable Object value) throws SQLException {
        if (value instanceof String text) {
            statement.setString(position, Text.clean(text));
        } else if (value instanceof Instant instant) {
            statement.setLong(position, instant.toEpochMilli());
        } else if (value instanceof Enum<?> constant) {
            statement.setString(position, Text.name(constant));
        } else if (value instanceof JsonNode json) {
            statement.setString(position, Json.write(Json.clean(json)));
        } else if (value instanceof Optional<?> optional) {
            set(statement, position, optional.orElse(null));
        } else if (value instanceof Collection<?> values) {
            dialect.bindList(
                    statement,
                    position,
                    values.stream()
                            .map(each -> each instanceof Enum<?> constant
                                    ? Text.name(constant)
                                    : Text.clean(each.toString()))
                            .toList());
        } else if (value instanceof TaskTime time) {
            dialect.forScheduler().setInstant(statement, position, time.instant());
        } else {
            statement.setObject(position, value);
        }
    }
}
