package dev.watchpost.benchmarks.plans;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** Makes up two years of history, by copying in each table that grows the first row that the runtime really wrote. */
final class History {
    private static final List<String> TABLES =
            List.of("events", "runs", "steps", "trail", "claims", "alerts", "usage", "declines", "reviews");
    private static final Set<String> IDS = Set.of("id", "run_id", "event_id", "subject", "lane");
    private static final Duration SPAN = Duration.ofDays(730);
    private static final Duration RETENTION = Duration.ofDays(30);

    private History() {}

    static void add(DataSource database, int rows) {
        Jdbi.create(database).useHandle(handle -> TABLES.forEach(table -> copy(handle, "watchpost_" + table, rows)));
    }

    private static void copy(Handle handle, String table, int rows) {
        List<String> columns = handle.select("SELECT * FROM " + table + " LIMIT 1").mapToMap().one().keySet().stream()
                // That of reviews is the only sequence that the database does not fill in.
                .filter(column -> !column.equals("seq") || table.endsWith("reviews"))
                .toList();
        String age = "(" + rows + " - n) * CAST(" + SPAN.toMillis() / rows + " AS BIGINT)";
        handle.execute(
                "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < " + rows + ") "
                        + "INSERT INTO " + table + " (" + String.join(", ", columns) + ") SELECT "
                        + columns.stream().map(column -> copied(column, age)).collect(Collectors.joining(", "))
                        + " FROM numbers, (SELECT * FROM " + table + " LIMIT 1) original");
    }

    private static String copied(String column, String age) {
        if (IDS.contains(column)) {
            return column + " || '-' || (10000000 + n)";
        }
        return switch (column) {
            case "seq" -> "-n";
            case "expired" -> age + " > " + RETENTION.toMillis();
            case "day" -> "day - " + age + " / " + Duration.ofDays(1).toMillis();
            case "month" -> "month - 1 - " + age + " / " + RETENTION.toMillis();
            default -> column.endsWith("_at") ? column + " - " + age : column;
        };
    }
}
