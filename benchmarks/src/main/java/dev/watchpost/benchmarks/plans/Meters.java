package dev.watchpost.benchmarks.plans;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import org.sqlite.ProgressHandler;

/** Sends a statement again, and tells how much of the database it went through. */
enum Meters {
    /** Counts the steps of SQLite's virtual machine, of which a row takes three or more. */
    SQLITE {
        private static final int STEPS_A_ROW = 3;

        @Override
        long rowsRead(Connection connection, StatementLog.Sent sent) throws SQLException {
            Connection sqlite = connection.unwrap(org.sqlite.SQLiteConnection.class);
            AtomicLong rows = new AtomicLong();
            ProgressHandler.setHandler(sqlite, STEPS_A_ROW * 10, new ProgressHandler() {
                @Override
                protected int progress() {
                    rows.addAndGet(10);
                    return 0;
                }
            });
            try (PreparedStatement statement = prepare(connection, "", sent)) {
                if (statement.execute()) {
                    for (ResultSet results = statement.getResultSet(); results.next(); ) {
                        rows.incrementAndGet();
                    }
                }
            } finally {
                ProgressHandler.clearHandler(sqlite);
            }
            return rows.get();
        }

        @Override
        long rowsAllowed(int runs) {
            return runs * 2L / 3;
        }
    },

    /** Adds up the rows that each scan of the executed plan gave or threw away. */
    POSTGRESQL {
        @Override
        long rowsRead(Connection connection, StatementLog.Sent sent) throws SQLException {
            try (PreparedStatement statement =
                            prepare(connection, "EXPLAIN (ANALYZE, TIMING OFF, FORMAT JSON) ", sent);
                    ResultSet plan = statement.executeQuery()) {
                plan.next();
                return scanned(Json.parse(plan.getString(1)).path(0).path("Plan"));
            }
        }

        private long scanned(JsonNode node) {
            long own = node.has("Relation Name")
                    ? (node.path("Actual Rows").asLong()
                                    + node.path("Rows Removed by Filter").asLong())
                            * node.path("Actual Loops").asLong()
                    : 0;
            return own
                    + node.path("Plans").valueStream().mapToLong(this::scanned).sum();
        }

        @Override
        long rowsAllowed(int runs) {
            return runs / 10;
        }
    };

    abstract long rowsRead(Connection connection, StatementLog.Sent sent) throws SQLException;

    /** More than a sum over the last two weeks reads, and less than any pass over a large table. */
    abstract long rowsAllowed(int runs);

    private static PreparedStatement prepare(Connection connection, String prefix, StatementLog.Sent sent)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(prefix + sent.sql());
        for (int i = 0; i < sent.arguments().size(); i++) {
            sent.arguments().get(i).bind(statement, i + 1);
        }
        return statement;
    }
}
