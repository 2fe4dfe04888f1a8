package dev.watchpost.tools;

import dev.watchpost.watch.WatchRequest;
import java.time.Instant;
import java.util.List;

/** Opens the package-private SQL guard to the tests of bad input. */
public final class GuardedSql {
    private GuardedSql() {}

    /** What the database would be sent for a scan, where only {@code q_tickets} may be read. */
    public static String of(String sql, boolean postgres) {
        Dialect dialect = postgres ? Dialect.POSTGRESQL : Dialect.SQLITE;
        return new SqlGuard(dialect, List.of(View.parse("q_tickets", dialect)))
                .check(sql)
                .form(WatchRequest.of(sql, "acme", Instant.EPOCH))
                .sql();
    }
}
