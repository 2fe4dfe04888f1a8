package dev.watchpost.tools.internal.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One database's way to run untrusted SQL: the first guard, which holds even if the parser is fooled. */
public interface Sandbox {
    /** The most bytes of a row on PostgreSQL, or of a value elsewhere. */
    int MAX_VALUE_BYTES = 1_000_000;

    /** Undoes {@link #enter}. */
    interface Exit extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }

    /** No failure, but whatever tidies up after it will fail, and that tells a pool to replace the connection. */
    final class ConnectionDropped extends RuntimeException {}

    /** A column of a view, with the database's own comment on it, which may be empty. */
    record Column(String name, String type, String comment) {
        /** Runs a query of the catalogue that selects these three, in this order. */
        static List<Column> readAll(PreparedStatement statement) throws SQLException {
            List<Column> columns = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    columns.add(new Column(rows.getString(1), rows.getString(2), rows.getString(3)));
                }
            }
            return columns;
        }
    }

    /** Makes the connection read-only and limited until the exit is closed. */
    Exit enter(Connection connection, String tenant, Deadline deadline) throws SQLException;

    /** Those of the functions that a query may be calling which could write, or read what the views do not show. */
    List<String> unsafeFunctions(Connection connection, CheckedQuery query) throws SQLException;

    PreparedStatement prepare(Connection connection, String sql) throws SQLException;

    /**
     * Prepares a query so that a row which is too large does not end it. One more column says whether a row is such a one;
     * if so, only its subject may be read. Asked only after {@link #isOversize} has said yes.
     *
     * @param subjectColumn counted from 1
     */
    default PreparedStatement prepareMeasured(Connection connection, String sql, int columns, int subjectColumn)
            throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    /** What the function gives for each column number from 1, with commas between. */
    static String eachColumn(int columns, IntFunction<String> sql) {
        return IntStream.rangeClosed(1, columns).mapToObj(sql).collect(Collectors.joining(", "));
    }

    /**
     * Closes a result, which may have rows left.
     *
     * @throws ConnectionDropped if that took the connection with it
     */
    default void close(Connection connection, ResultSet rows) throws SQLException {
        rows.close();
    }

    void bindInstant(PreparedStatement statement, int index, Instant instant) throws SQLException;

    void bindTenant(PreparedStatement statement, int index, String tenant) throws SQLException;

    /** Binds {@code :subject}, which takes its type as the tenant does. */
    default void bindSubjectValue(PreparedStatement statement, int index, String subject) throws SQLException {
        bindTenant(statement, index, subject);
    }

    /** Binds the comparison with a subject, and says how many parameters that took. */
    int bindSubject(PreparedStatement statement, int index, String subject) throws SQLException;

    /** A value of the current row: a number, boolean, byte array, text or null. */
    @Nullable
    Object value(ResultSet row, int column) throws SQLException;

    /** A view's columns; none if it does not exist. */
    List<Column> columns(Connection connection, AllowedView view) throws SQLException;

    boolean isTimeout(SQLException failure);

    /** Whether the query ended at a row past {@link #MAX_VALUE_BYTES}. */
    default boolean isOversize(SQLException failure) {
        return false;
    }

    /** Whether the database is away for now, so that the same query may work later. */
    default boolean isPassing(SQLException failure) {
        return SqlFaults.isPassing(failure);
    }

    /** The database's words, if the query itself is at fault. Other failures may name hosts, files or users. */
    Optional<String> faultOfQuery(SQLException failure);
}
