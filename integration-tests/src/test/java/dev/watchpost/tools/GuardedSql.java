package dev.watchpost.tools;

import dev.watchpost.tools.internal.sql.AllowedView;
import dev.watchpost.tools.internal.sql.Dialect;
import dev.watchpost.tools.internal.sql.SqlGuard;
import dev.watchpost.watch.WatchRequest;
import java.time.Instant;
import java.util.List;

/** The SQL guard without a database, for the tests of bad input. */
public final class GuardedSql {
    private GuardedSql() {}

    /** What the database would be sent for a scan, where only {@code q_tickets} may be read. */
    public static String of(String sql, Dialect dialect) {
        return new SqlGuard(dialect, List.of(AllowedView.parse("q_tickets", dialect)))
                .check(sql)
                .jdbcSql(WatchRequest.of(sql, "acme", Instant.EPOCH))
                .sql();
    }
}
