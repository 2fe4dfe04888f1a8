package dev.watchpost.jdbc.internal.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.jdbi.v3.core.statement.DefaultStatementBuilder;
import org.jdbi.v3.core.statement.StatementContext;

/**
 * Keeps the statements of the store's own SQLite connection prepared. The driver does not, and compiling one takes as
 * long as running it. The pool lends that one connection to one thread at a time, which also guards this.
 */
final class KeptStatements extends DefaultStatementBuilder {
    private final Map<String, PreparedStatement> kept = new HashMap<>();

    @Override
    public PreparedStatement create(Connection pooled, String sql, StatementContext context) throws SQLException {
        PreparedStatement statement = kept.get(sql);
        if (statement == null || !reset(statement)) {
            // The pool would close whatever is prepared on its own wrapper.
            statement = pooled.unwrap(Connection.class).prepareStatement(sql);
            kept.put(sql, statement);
        }
        return statement;
    }

    @Override
    public void close(Connection pooled, String sql, Statement statement) {}

    /** The driver drops a statement that failed or whose connection was replaced, and {@code isClosed} does not tell. */
    private static boolean reset(PreparedStatement statement) {
        try {
            statement.clearBatch();
            statement.clearParameters();
            return true;
        } catch (SQLException dropped) {
            return false;
        }
    }
}
