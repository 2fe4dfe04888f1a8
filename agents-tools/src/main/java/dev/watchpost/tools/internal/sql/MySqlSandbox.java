package dev.watchpost.tools.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A read-only transaction on MySQL or MariaDB. A rollback undoes no setting there, so those that a query runs under are
 * put back by hand.
 */
public final class MySqlSandbox implements Sandbox {
    private static final Set<Integer> TIMEOUTS = Set.of(1969, 3024);
    private static final Set<Integer> BUSY_OR_KILLED = Set.of(1203, 1205, 1226, 1317, 1927);
    private static final Pattern FAULTS_OF_QUERY = Pattern.compile("(0A|21|22|23|25|42)...");

    /** Faults of a query that have the general state HY000, such as mixed collations or a misplaced aggregate. */
    private static final Set<Integer> OTHER_FAULTS =
            Set.of(1111, 1191, 1210, 1221, 1267, 1270, 1271, 1525, 3065, 3636, 4078);

    /** Modes that change what a query means, but not how it is split into tokens. */
    private static final Set<String> MODES_KEPT = Set.of("NO_BACKSLASH_ESCAPES", "ONLY_FULL_GROUP_BY");

    private static final int ROWS_WORTH_SKIPPING = 1_000;
    private static final DateTimeFormatter UTC_TEXT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final boolean mariaDb;
    private final int rowByRow;

    public MySqlSandbox(Connection connection) throws SQLException {
        mariaDb = connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
        rowByRow = connection.getMetaData().getDriverName().contains("MariaDB") ? 1 : Integer.MIN_VALUE;
    }

    @Override
    public Exit enter(Connection connection, String tenant, Deadline deadline) throws SQLException {
        String timeLimit = mariaDb ? "max_statement_time" : "max_execution_time";
        String set = "SET SESSION sql_mode = ?, time_zone = ?, group_concat_max_len = ?, " + timeLimit + " = ?";
        List<Object> former;
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT @@sql_mode, @@time_zone, @@group_concat_max_len, @@" + timeLimit)) {
            row.next();
            former = List.of(row.getString(1), row.getString(2), row.getBigDecimal(3), row.getBigDecimal(4));
        }
        Exit exit = () -> {
            execute(connection, "ROLLBACK", List.of());
            execute(connection, set, former);
        };
        String mode = Stream.concat(
                        Stream.of(former.get(0).toString().split(",", -1)).filter(MODES_KEPT::contains),
                        Stream.of("PIPES_AS_CONCAT"))
                .collect(Collectors.joining(","));
        BigDecimal limit = BigDecimal.valueOf(deadline.limit().toMillis(), mariaDb ? 3 : 0);
        try {
            execute(connection, set, List.of(mode, "+00:00", MAX_VALUE_BYTES + 1, limit));
            execute(connection, "ROLLBACK", List.of());
            execute(connection, "START TRANSACTION READ ONLY", List.of());
        } catch (SQLException | RuntimeException e) {
            try (exit) {
                throw e;
            }
        }
        return exit;
    }

    @Override
    public List<String> unsafeFunctions(Connection connection, CheckedQuery query) throws SQLException {
        return MySqlFunctions.unsafe(connection, query);
    }

    @Override
    public PreparedStatement prepare(Connection connection, String sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        statement.setFetchSize(rowByRow);
        return statement;
    }

    /** The server sends all rows whether or not they are read, and only a broken connection stops it. */
    @Override
    public void close(Connection connection, ResultSet rows) throws SQLException {
        for (int skipped = 0; rows.next(); skipped++) {
            if (skipped == ROWS_WORTH_SKIPPING) {
                connection.abort(Runnable::run);
                throw new ConnectionDropped();
            }
        }
        rows.close();
    }

    @Override
    public void bindInstant(PreparedStatement statement, int index, Instant instant) throws SQLException {
        statement.setString(index, UTC_TEXT.format(instant));
    }

    @Override
    public void bindTenant(PreparedStatement statement, int index, String tenant) throws SQLException {
        statement.setString(index, tenant);
    }

    @Override
    public int bindSubject(PreparedStatement statement, int index, String subject) throws SQLException {
        statement.setString(index, subject);
        return 1;
    }

    /** By the column's type, since the two drivers choose different classes, and shift times into the JVM's zone. */
    @Override
    public @Nullable Object value(ResultSet row, int column) throws SQLException {
        Object value = switch (row.getMetaData().getColumnType(column)) {
            case Types.BIT, Types.BOOLEAN, Types.TINYINT, Types.SMALLINT, Types.INTEGER -> row.getLong(column);
            case Types.BIGINT -> whole(row.getBigDecimal(column));
            case Types.DECIMAL, Types.NUMERIC -> row.getBigDecimal(column);
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> row.getDouble(column);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> row.getBytes(column);
            default -> row.getString(column);
        };
        int size = value instanceof byte[] bytes
                ? bytes.length
                : String.valueOf(value).getBytes(UTF_8).length;
        if (size > MAX_VALUE_BYTES) {
            throw new SQLException("a value of the result has more than " + MAX_VALUE_BYTES + " bytes", "22001");
        }
        return row.wasNull() ? null : value;
    }

    /** An unsigned one may not fit a long. */
    private static @Nullable Object whole(@Nullable BigDecimal number) {
        return number != null && number.toBigInteger().bitLength() < Long.SIZE
                ? Long.valueOf(number.longValue())
                : number;
    }

    @Override
    public List<Column> columns(Connection connection, AllowedView view) throws SQLException {
        String sql = """
                SELECT column_name, column_type, column_comment FROM information_schema.columns
                WHERE table_schema = coalesce(?, database()) AND table_name = ? ORDER BY ordinal_position""";
        List<String> parts = view.parts();
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, parts.size() == 2 ? parts.get(0) : null);
            statement.setString(2, parts.get(parts.size() - 1));
            return Column.readAll(statement);
        }
    }

    @Override
    public boolean isTimeout(SQLException failure) {
        return TIMEOUTS.contains(failure.getErrorCode());
    }

    @Override
    public boolean isPassing(SQLException failure) {
        return BUSY_OR_KILLED.contains(failure.getErrorCode()) || Sandbox.super.isPassing(failure);
    }

    @Override
    public Optional<String> faultOfQuery(SQLException failure) {
        boolean atFault =
                FAULTS_OF_QUERY.matcher(String.valueOf(failure.getSQLState())).matches()
                        || OTHER_FAULTS.contains(failure.getErrorCode());
        return Optional.ofNullable(failure.getMessage())
                .filter(unused -> atFault)
                .map(message ->
                        message.replaceFirst("^\\(conn=\\d+\\) ", "").replaceAll(" (to|for) user '[^']*'@'[^']*'", ""));
    }

    private static void execute(Connection connection, String sql, List<Object> values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
            statement.execute();
        }
    }
}
