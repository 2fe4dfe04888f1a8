package dev.watchpost.jdbc.internal.sql;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.store.Page;
import dev.watchpost.store.internal.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a table a part at a time. A part is bounded by its size as well as by its count of rows. */
record Paging(Sql sql, String table) {
    /** As trees, the rows of a part may take thirty times this. */
    private static final long MAX_BYTES = 3 << 20;

    /** How to measure a row, for each table whose rows can be as large as an event. */
    private static final Map<String, String> SIZES = Map.of(
            "wp_approvals", "{bytes in}(proposal) + coalesce({bytes in}(edits), 0)",
            "wp_artifacts", "{bytes in}(payload)",
            "wp_events", "{bytes in}(payload)",
            "wp_owed", "{bytes in}(input)",
            "wp_runs", "{bytes in}(input) + {bytes in}(output)");

    private static final Set<String> NARROW_FILTERS = Set.of("run", "subject");

    <T> Page<T> page(String tenant, Selection selection, Map<String, String> columns, Function<Row, T> mapper) {
        StringBuilder where = new StringBuilder("tenant = ? AND seq < ?");
        List<Object> arguments = new ArrayList<>(List.of(tenant, selection.before()));
        // A run or a subject has few rows, so its index should lead. SQLite cannot know, and "|| ''" hides the others.
        boolean narrowed = selection.filters().keySet().stream().anyMatch(NARROW_FILTERS::contains);
        selection.filters().forEach((filter, value) -> {
            if (!columns.containsKey(filter)) {
                throw new InvalidInputException(filter, "this list cannot be filtered by it");
            }
            where.append(" AND ")
                    .append(columns.get(filter))
                    .append(narrowed && !NARROW_FILTERS.contains(filter) ? " || '' = ?" : " = ?");
            arguments.add(value);
        });
        where.append(" ORDER BY seq DESC");
        int limit = fitting(where.toString(), selection.limit(), arguments);
        List<Map.Entry<Long, T>> rows = select(
                "*", where.toString(), limit + 1, row -> Map.entry(row.number("seq"), mapper.apply(row)), arguments);
        String next = rows.size() > limit ? rows.get(limit - 1).getKey().toString() : null;
        return new Page<>(rows.stream().limit(limit).map(Map.Entry::getValue).toList(), next);
    }

    <T> List<T> some(String whereAndOrder, int limit, Function<Row, T> mapper, List<Object> arguments) {
        return select("*", whereAndOrder, fitting(whereAndOrder, limit, arguments), mapper, arguments);
    }

    /** The limit, lowered to what fits. It asks first, since PostgreSQL's driver holds all the rows of an answer. */
    private int fitting(String whereAndOrder, int limit, List<Object> arguments) {
        String size = SIZES.get(table);
        List<Long> sizes = size == null ? List.of() : select(size, whereAndOrder, limit, Row::firstNumber, arguments);
        long total = 0;
        for (int rows = 0; rows < sizes.size(); rows++) {
            total += sizes.get(rows);
            if (total > MAX_BYTES) {
                return Math.max(rows, 1);
            }
        }
        return limit;
    }

    private <T> List<T> select(
            String what, String whereAndOrder, int limit, Function<Row, T> mapper, List<Object> arguments) {
        return sql.list(
                "SELECT " + what + " FROM " + table + " WHERE " + whereAndOrder + " LIMIT ?",
                mapper,
                Stream.concat(arguments.stream(), Stream.of(limit)).toArray());
    }
}
