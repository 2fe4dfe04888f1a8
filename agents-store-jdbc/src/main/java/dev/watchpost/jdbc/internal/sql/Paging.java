package dev.watchpost.jdbc.internal.sql;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.store.Page;
import dev.watchpost.store.internal.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a table a part at a time. A part is bounded by the heap that it takes as well as by its count of rows. */
record Paging(Sql sql, String table) {
    /** For each table whose rows can be as large as an event, the columns that make them so. */
    private static final Map<String, List<String>> LARGE_COLUMNS = Map.of(
            "wp_approvals", List.of("proposal", "edits"),
            "wp_artifacts", List.of("payload"),
            "wp_events", List.of("payload"),
            "wp_owed", List.of("input"),
            "wp_runs", List.of("input", "output"));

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
        int limit = worthFetching(where.toString(), selection.limit(), arguments);
        Part<T> part = new Part<>(limit, largeColumns(), mapper);
        List<Long> positions = select(
                "*",
                where.toString(),
                limit + 1,
                row -> {
                    part.offer(row);
                    return row.number("seq");
                },
                arguments);
        int taken = part.items().size();
        return new Page<>(
                part.items(),
                positions.size() > taken ? positions.get(taken - 1).toString() : null);
    }

    <T> List<T> some(String whereAndOrder, int limit, Function<Row, T> mapper, List<Object> arguments) {
        Part<T> part = new Part<>(limit, largeColumns(), mapper);
        select("*", whereAndOrder, worthFetching(whereAndOrder, limit, arguments), part::offer, arguments);
        return part.items();
    }

    /** The limit, lowered to what may fit. It asks first, since PostgreSQL's driver holds all the rows of an answer. */
    private int worthFetching(String whereAndOrder, int limit, List<Object> arguments) {
        if (largeColumns().isEmpty()) {
            return limit;
        }
        String size = largeColumns().stream()
                .map(column -> "coalesce({bytes in}(" + column + "), 0)")
                .collect(Collectors.joining(" + "));
        List<Long> sizes = select(size, whereAndOrder, limit, Row::firstNumber, arguments);
        long total = 0;
        for (int rows = 0; rows < sizes.size(); rows++) {
            total += sizes.get(rows);
            if (total > Part.maxTextBytes()) {
                return Math.max(rows, 1);
            }
        }
        return limit;
    }

    private List<String> largeColumns() {
        return LARGE_COLUMNS.getOrDefault(table, List.of());
    }

    private <T> List<T> select(
            String what, String whereAndOrder, int limit, Function<Row, T> mapper, List<Object> arguments) {
        return sql.list(
                "SELECT " + what + " FROM " + table + " WHERE " + whereAndOrder + " LIMIT ?",
                mapper,
                Stream.concat(arguments.stream(), Stream.of(limit)).toArray());
    }
}
