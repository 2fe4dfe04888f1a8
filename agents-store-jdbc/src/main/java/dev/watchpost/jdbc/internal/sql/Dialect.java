package dev.watchpost.jdbc.internal.sql;

import com.github.kagkarlsson.scheduler.jdbc.JdbcCustomization;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** All that differs between the two databases. */
public enum Dialect {
    /** It has one writer at a time, so a transaction needs no other lock. */
    SQLITE(Map.of(
            "{sequence}",
            "INTEGER PRIMARY KEY",
            "{bytes}",
            "BLOB",
            "{time}",
            "BIGINT",
            "{claimed_at as time}",
            "datetime(claimed_at / 1000, 'unixepoch')",
            "{bytes in}",
            "length",
            "{for update}",
            "",
            "{list as value}",
            "json_each(?)",
            "{in list}",
            "IN (SELECT value FROM json_each(?))")) {
        // By hand, since the driver's own transactions start as readers, and a reader that must wait to write fails.
        @Override
        void begin(Connection connection, Sql sql, Duration lease) throws SQLException {
            connection.setAutoCommit(true);
            execute(connection, "BEGIN IMMEDIATE");
        }

        @Override
        void end(Connection connection, boolean commit) throws SQLException {
            execute(connection, commit ? "COMMIT" : "ROLLBACK");
        }

        @Override
        void bindList(PreparedStatement statement, int position, List<String> values) throws SQLException {
            statement.setString(position, Json.write(values));
        }

        @Override
        String deleteFound(String table, String from) {
            return "DELETE FROM " + table + " WHERE rowid IN (SELECT rowid" + from + ")";
        }

        @Override
        public JdbcCustomization forScheduler() {
            return new SqliteTaskTimes();
        }
    },

    POSTGRESQL(Map.of(
            "{sequence}",
            "BIGINT GENERATED ALWAYS AS IDENTITY",
            "{bytes}",
            "BYTEA",
            "{time}",
            "TIMESTAMPTZ",
            "{claimed_at as time}",
            "to_timestamp(claimed_at / 1000.0)",
            "{bytes in}",
            "octet_length",
            "{for update}",
            "FOR UPDATE",
            "{list as value}",
            "unnest(CAST(? AS text[])) AS value",
            "{in list}",
            "= ANY(?)")) {
        // A frozen node loses its locks well before its lease, so they cannot block the node that takes over.
        @Override
        void begin(Connection connection, Sql sql, Duration lease) throws SQLException {
            connection.setAutoCommit(false);
            sql.gather();
            sql.later("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
            sql.later("SET LOCAL idle_in_transaction_session_timeout = " + lease.toMillis() / 2);
        }

        @Override
        void end(Connection connection, boolean commit) throws SQLException {
            if (commit) {
                connection.commit();
            } else {
                connection.rollback();
            }
        }

        @Override
        void bindList(PreparedStatement statement, int position, List<String> values) throws SQLException {
            statement.setArray(position, statement.getConnection().createArrayOf("text", values.toArray()));
        }

        // With IN, the planner may read the whole table to join it to the few rows that were found.
        @Override
        String deleteFound(String table, String from) {
            return "DELETE FROM " + table + " WHERE ctid = ANY(ARRAY(SELECT ctid" + from + "))";
        }

        @Override
        public JdbcCustomization forScheduler() {
            return new PostgreSqlJdbcCustomization(false, false);
        }
    };

    @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
    private final Map<String, String> spellings;

    Dialect(Map<String, String> spellings) {
        this.spellings = spellings;
    }

    public static Dialect named(String product) {
        return Arrays.stream(values())
                .filter(dialect -> dialect.name().equalsIgnoreCase(product))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("store", "needs PostgreSQL or SQLite, not " + product));
    }

    /** Fills in the parts of our SQL that stand in braces. */
    String spell(String sql) {
        String spelled = sql;
        for (Map.Entry<String, String> spelling : spellings.entrySet()) {
            spelled = spelled.replace(spelling.getKey(), spelling.getValue());
        }
        return spelled;
    }

    abstract void begin(Connection connection, Sql sql, Duration lease) throws SQLException;

    abstract void end(Connection connection, boolean commit) throws SQLException;

    abstract void bindList(PreparedStatement statement, int position, List<String> values) throws SQLException;

    /** A statement that deletes the rows which a query of the same table finds, given the query from {@code FROM} on. */
    abstract String deleteFound(String table, String from);

    public abstract JdbcCustomization forScheduler();

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
