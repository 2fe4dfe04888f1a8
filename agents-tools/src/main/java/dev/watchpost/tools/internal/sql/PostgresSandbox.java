package dev.watchpost.tools.internal.sql;

import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.PassingFault;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A read-only transaction that is always rolled back, which also undoes every setting made in it. */
public final class PostgresSandbox implements Sandbox {
    private static final int FETCH_SIZE = 64;
    private static final String ROW_TOO_LARGE = "a row of the result has more than " + MAX_VALUE_BYTES + " bytes";
    private static final Pattern FAULTS_OF_QUERY = Pattern.compile("(0A|21|22|25|42|54)...");

    /** The host's code that says whose rows a query may see. */
    public interface TenantBinder {
        void bind(Connection connection, String tenant) throws SQLException;
    }

    private final TenantBinder tenantBinder;

    public PostgresSandbox(TenantBinder tenantBinder) {
        this.tenantBinder = tenantBinder;
    }

    /** Whether the connection's role could change any table, were it not for the transaction. */
    public static boolean roleCanWrite(Connection connection) throws SQLException {
        String sql = """
                SELECT EXISTS (
                  SELECT FROM pg_catalog.pg_class
                  WHERE relkind IN ('r', 'p', 'v', 'f') AND oid <> 'pg_catalog.pg_settings'::regclass
                    AND (pg_catalog.has_any_column_privilege(oid, 'INSERT, UPDATE')
                      OR pg_catalog.has_table_privilege(oid, 'DELETE, TRUNCATE')))""";
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            return row.next() && row.getBoolean(1);
        }
    }

    @Override
    public Exit enter(Connection connection, String tenant, Deadline deadline) throws SQLException {
        boolean autoCommit = connection.getAutoCommit();
        connection.setAutoCommit(false);
        Exit exit = () -> {
            connection.rollback();
            connection.setAutoCommit(autoCommit);
        };
        try (Statement statement = connection.createStatement()) {
            // The lexer counts on standard strings.
            statement.execute("SET TRANSACTION READ ONLY; SET LOCAL standard_conforming_strings = on;"
                    + " SET LOCAL TIME ZONE 'UTC'; SET LOCAL statement_timeout = "
                    + deadline.limit().toMillis());
            bindHostsTenant(connection, tenant);
        } catch (SQLException | RuntimeException e) {
            try (exit) {
                throw e;
            }
        }
        return exit;
    }

    private void bindHostsTenant(Connection connection, String tenant) {
        try {
            tenantBinder.bind(connection, tenant);
        } catch (SQLException | RuntimeException e) {
            String message = "The query did not run: the host could not bind the tenant.";
            throw e instanceof SQLException failure && isPassing(SqlFaults.ofDriver(failure))
                    ? PassingFault.unavailable(message, e)
                    : new WatchpostException(message, e);
        }
    }

    @Override
    public List<String> unsafeFunctions(Connection connection, CheckedQuery query) throws SQLException {
        return PostgresFunctions.unsafe(connection, query);
    }

    @Override
    public PreparedStatement prepare(Connection connection, String sql) throws SQLException {
        // The driver holds whole rows in memory, so the server must refuse a huge one. Plain SQL can raise an error
        // only through a bad cast, and OFFSET 0 keeps the planner from merging the query with its wrapper.
        PreparedStatement statement = connection.prepareStatement("SELECT * FROM (SELECT * FROM (" + sql
                + ") AS result OFFSET 0) AS result WHERE CAST(CASE WHEN pg_catalog.octet_length(CAST(result.* AS text)) > "
                + MAX_VALUE_BYTES + " THEN '" + ROW_TOO_LARGE + "' ELSE 'true' END AS boolean)");
        statement.setFetchSize(FETCH_SIZE);
        return statement;
    }

    @Override
    public PreparedStatement prepareMeasured(Connection connection, String sql, int columns, int subjectColumn)
            throws SQLException {
        String smallSubject = "pg_catalog.octet_length(CAST(c" + subjectColumn + " AS text)) <= " + MAX_VALUE_BYTES;
        PreparedStatement statement = connection.prepareStatement("""
                SELECT %s, too_large FROM (
                  SELECT *, pg_catalog.octet_length(CAST(result.* AS text)) > %s AS too_large
                  FROM (SELECT * FROM (%s) AS result OFFSET 0) AS result(%s) OFFSET 0) AS result""".formatted(
                        Sandbox.eachColumn(
                                columns,
                                column -> "CASE WHEN " + (column == subjectColumn ? smallSubject : "NOT too_large")
                                        + " THEN c" + column + " END"),
                        MAX_VALUE_BYTES,
                        sql,
                        Sandbox.eachColumn(columns, column -> "c" + column)));
        statement.setFetchSize(FETCH_SIZE);
        return statement;
    }

    @Override
    public void bindInstant(PreparedStatement statement, int index, Instant instant) throws SQLException {
        statement.setObject(index, instant.atOffset(ZoneOffset.UTC));
    }

    // Types.OTHER leaves the type to the server, which takes the column's: text, integer or uuid.
    @Override
    public void bindTenant(PreparedStatement statement, int index, String tenant) throws SQLException {
        statement.setObject(index, tenant, Types.OTHER);
    }

    @Override
    public int bindSubject(PreparedStatement statement, int index, String subject) throws SQLException {
        statement.setObject(index, subject, Types.OTHER);
        return 1;
    }

    @Override
    public @Nullable Object value(ResultSet row, int column) throws SQLException {
        return switch (row.getMetaData().getColumnTypeName(column)) {
            case "bool",
                    "int2",
                    "int4",
                    "int8",
                    "smallserial",
                    "serial",
                    "bigserial",
                    "float4",
                    "float8",
                    "numeric",
                    "bytea" -> row.getObject(column);
            case "timestamptz" -> {
                OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
                yield time == null ? null : time.toInstant().toString();
            }
            default -> row.getString(column);
        };
    }

    @Override
    public List<Column> columns(Connection connection, AllowedView view) throws SQLException {
        String sql = """
                SELECT attname, pg_catalog.format_type(atttypid, atttypmod),
                  coalesce(pg_catalog.col_description(attrelid, attnum), '')
                FROM pg_catalog.pg_attribute
                WHERE attrelid = pg_catalog.to_regclass(?) AND attnum > 0 AND NOT attisdropped ORDER BY attnum""";
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, view.spelling());
            return Column.readAll(statement);
        }
    }

    @Override
    public boolean isTimeout(SQLException failure) {
        return "57014".equals(failure.getSQLState());
    }

    @Override
    public boolean isOversize(SQLException failure) {
        return String.valueOf(failure.getMessage()).contains(ROW_TOO_LARGE);
    }

    @Override
    public Optional<String> faultOfQuery(SQLException failure) {
        if (!FAULTS_OF_QUERY.matcher(String.valueOf(failure.getSQLState())).matches()) {
            return Optional.empty();
        }
        String message = String.valueOf(failure.getMessage());
        // The position counts from our wrapper, and the context may quote the host's own functions.
        return Optional.of(
                message.contains(ROW_TOO_LARGE)
                        ? ROW_TOO_LARGE
                        : message.replaceFirst("(?s)\\n\\s*(Position|Where):.*", "")
                                .replaceFirst("^ERROR: ", "")
                                .replaceAll("\\n\\s*", ". "));
    }
}
