package dev.watchpost.tools.internal.sql;

import dev.watchpost.doctor.Checkable;
import dev.watchpost.doctor.Checkup;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.PoolSize;
import dev.watchpost.watch.WatchRequest;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import javax.sql.DataSource;

/** Checks that agents can read what they are allowed to, and can do no more. */
public record DataCheck(
        DataSource dataSource,
        Dialect dialect,
        Pooler pooler,
        List<AllowedView> views,
        QueryRunner runner,
        int concurrency,
        Duration limit)
        implements Checkable {

    @Override
    public void checkUp(Checkup checkup) {
        try (Connection connection = dataSource.getConnection()) {
            DatabaseMetaData database = connection.getMetaData();
            checkup.ok(database.getDatabaseProductName() + " " + database.getDatabaseProductVersion());
            if (pooler == Pooler.PRESENT) {
                checkup.ok("a pooler stands in front, so no statement will be prepared on the server");
            }
            if (mayDoMore(connection)) {
                checkup.warn(
                        "the role that agents query with can do more than read",
                        "connect as one that has only SELECT on the allowed views");
            }
        } catch (SQLException e) {
            checkup.fail(
                    "cannot read the database (code " + e.getSQLState() + ")", "check its address and credentials");
            return;
        }
        PoolSize.of(dataSource).ifPresent(size -> checkPool(size, checkup));
        views.forEach(view -> checkView(view, checkup));
    }

    private boolean mayDoMore(Connection connection) throws SQLException {
        Sandbox.Exit pooled = pooler.allowFor(connection);
        try (pooled) {
            return dialect.isMySql()
                    ? MySqlGrants.of(connection).goBeyondReading(views)
                    : dialect == Dialect.POSTGRESQL && PostgresSandbox.roleCanWrite(connection);
        }
    }

    private void checkPool(int size, Checkup checkup) {
        if (size > concurrency) {
            checkup.ok("the pool has " + size + " connections, for " + concurrency + " queries at once");
        } else {
            checkup.warn(
                    concurrency + " queries at once can take all of the pool's " + size + " connections",
                    "if anything else uses this pool, raise its size or lower maxConcurrentQueries");
        }
    }

    private void checkView(AllowedView view, Checkup checkup) {
        String sql = "SELECT * FROM " + view.spelling() + " WHERE 1 = 0";
        try {
            runner.stream(WatchRequest.of(sql, checkup.tenant(), Instant.EPOCH), limit, row -> false);
            checkup.ok("agents can read " + view.spelling());
        } catch (WatchpostException e) {
            checkup.fail(
                    view.spelling() + ": " + e.getMessage(),
                    "create the view and GRANT SELECT on it, or take it out of allow(...)");
        }
    }
}
