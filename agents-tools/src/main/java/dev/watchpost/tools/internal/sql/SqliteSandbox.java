package dev.watchpost.tools.internal.sql;

import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteLimits;
import org.sqlite.core.DB;

/**
 * A read-only SQLite connection still allows ATTACH and VACUUM INTO, and the driver ignores query timeouts, so this
 * sets the library's own limits. It is the only class that needs the driver, and is loaded only for SQLite.
 */
public final class SqliteSandbox implements Sandbox {
    private static final int STEPS_BETWEEN_CHECKS = 1_000;

    /** The most bytes of a value that a measured query computes with. It stays in SQLite's memory, outside the heap. */
    private static final int MAX_MEASURED_BYTES = 64_000_000;

    private static final Map<SQLiteLimits, Integer> LIMITS = Map.of(
            SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0,
            SQLiteLimits.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES,
            SQLiteLimits.SQLITE_LIMIT_LIKE_PATTERN_LENGTH, 1_000);
    private static final Set<String> UNSAFE_FUNCTIONS = Set.of(
            "load_extension", "readfile", "writefile", "edit", "eval", "fts3_tokenizer", "rtreecheck", "sqlite_log");
    private static final Set<Integer> FAULTS_OF_QUERY = Set.of(
            SQLiteErrorCode.SQLITE_ERROR.code,
            SQLiteErrorCode.SQLITE_TOOBIG.code,
            SQLiteErrorCode.SQLITE_MISMATCH.code);
    private static final Set<Integer> PASSING_FAULTS = Set.of(
            SQLiteErrorCode.SQLITE_BUSY.code,
            SQLiteErrorCode.SQLITE_LOCKED.code,
            SQLiteErrorCode.SQLITE_NOMEM.code,
            SQLiteErrorCode.SQLITE_IOERR.code,
            SQLiteErrorCode.SQLITE_FULL.code,
            SQLiteErrorCode.SQLITE_CANTOPEN.code,
            SQLiteErrorCode.SQLITE_PROTOCOL.code);
    private static final Pattern DRIVER_WRAPPING = Pattern.compile("(?s)^\\[\\w+] [^(]*\\((.*)\\)$");
    private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,18}");
    private static final DateTimeFormatter UTC_TEXT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    @Override
    public Exit enter(Connection connection, String tenant, Deadline deadline) throws SQLException {
        SQLiteConnection sqlite = connection.unwrap(SQLiteConnection.class);
        DB database = sqlite.getDatabase();
        boolean wasWritable = !isQueryOnly(connection);
        if (wasWritable) {
            execute(connection, "PRAGMA query_only = 1");
        }
        Map<Integer, Integer> formerLimits = new HashMap<>();
        for (Map.Entry<SQLiteLimits, Integer> limit : LIMITS.entrySet()) {
            formerLimits.put(
                    limit.getKey().getId(), database.limit(limit.getKey().getId(), limit.getValue()));
        }
        ProgressHandler.setHandler(sqlite, STEPS_BETWEEN_CHECKS, new ProgressHandler() {
            @Override
            protected int progress() {
                return deadline.passed() ? 1 : 0;
            }
        });
        return () -> {
            ProgressHandler.clearHandler(sqlite);
            for (Map.Entry<Integer, Integer> limit : formerLimits.entrySet()) {
                database.limit(limit.getKey(), limit.getValue());
            }
            if (wasWritable) {
                execute(connection, "PRAGMA query_only = 0");
            }
        };
    }

    @Override
    public List<String> unsafeFunctions(Connection connection, CheckedQuery query) {
        return query.calls().stream().filter(UNSAFE_FUNCTIONS::contains).toList();
    }

    @Override
    public PreparedStatement prepare(Connection connection, String sql) throws SQLException {
        return connection.prepareStatement(sql);
    }

    // octet_length reads the size of a stored value without loading it, so one that is only selected may have any size.
    @Override
    public PreparedStatement prepareMeasured(Connection connection, String sql, int columns, int subjectColumn)
            throws SQLException {
        connection.unwrap(SQLiteConnection.class).setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, MAX_MEASURED_BYTES);
        IntFunction<String> tooLarge = column -> "octet_length(c" + column + ") > " + MAX_VALUE_BYTES;
        return connection.prepareStatement(
                "WITH watchpost_result(%s) AS (%s) SELECT %s, 1 IN (%s) FROM watchpost_result"
                        .formatted(
                                Sandbox.eachColumn(columns, column -> "c" + column),
                                sql,
                                Sandbox.eachColumn(
                                        columns,
                                        column -> "iif(" + tooLarge.apply(column) + ", NULL, c" + column + ")"),
                                Sandbox.eachColumn(columns, tooLarge)));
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
        boolean integer = INTEGER.matcher(subject).matches() && new BigInteger(subject).bitLength() < Long.SIZE;
        statement.setString(index, subject);
        statement.setObject(index + 1, integer ? Long.valueOf(subject) : subject);
        return 2;
    }

    @Override
    public @Nullable Object value(ResultSet row, int column) throws SQLException {
        return row.getObject(column);
    }

    @Override
    public List<Column> columns(Connection connection, AllowedView view) throws SQLException {
        List<String> parts = view.parts();
        boolean qualified = parts.size() == 2;
        try (PreparedStatement statement = connection.prepareStatement("SELECT name, type, '' FROM pragma_table_xinfo("
                + (qualified ? "?2, ?1" : "?") + ") WHERE hidden <> 1")) {
            for (int i = 0; i < parts.size(); i++) {
                statement.setString(i + 1, parts.get(i));
            }
            return Column.readAll(statement);
        }
    }

    @Override
    public boolean isTimeout(SQLException failure) {
        return failure.getErrorCode() == SQLiteErrorCode.SQLITE_INTERRUPT.code;
    }

    @Override
    public boolean isOversize(SQLException failure) {
        return failure.getErrorCode() == SQLiteErrorCode.SQLITE_TOOBIG.code;
    }

    @Override
    public boolean isPassing(SQLException failure) {
        return PASSING_FAULTS.contains(failure.getErrorCode()) || SqlFaults.isPassing(failure);
    }

    @Override
    public Optional<String> faultOfQuery(SQLException failure) {
        return Optional.ofNullable(failure.getMessage())
                .filter(unused -> FAULTS_OF_QUERY.contains(failure.getErrorCode()))
                .map(message -> DRIVER_WRAPPING.matcher(message).replaceFirst("$1"));
    }

    private static boolean isQueryOnly(Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("PRAGMA query_only");
                ResultSet row = statement.executeQuery()) {
            return row.next() && row.getBoolean(1);
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.execute();
        }
    }
}
