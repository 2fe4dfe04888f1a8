package dev.watchpost.jdbc.internal.sql;

import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.internal.Redacted;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Handles;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.SqlStatements;

/** An open database: transactions, their retries, and the translation of its failures. */
public final class Database implements Transactions {
    private static final int MAX_ATTEMPTS = 10;
    private static final Set<String> WORTH_REPEATING = Set.of("40P01", "40001");

    public final DataSource dataSource;
    public final Dialect dialect;
    public final TableNames names;

    private final Duration lease;
    private final Jdbi jdbi;
    private final Map<String, String> spelled = new ConcurrentHashMap<>();

    public Database(Connections.Open open, TableNames names, Duration lease) {

        this.names = names;
        this.lease = lease;

        try (Connection connection = open.dataSource().getConnection()) {
            this.dialect = Dialect.named(connection.getMetaData().getDatabaseProductName());
            if (dialect == Dialect.SQLITE) {
                connection.setAutoCommit(true);
                Dialect.execute(connection, "PRAGMA journal_mode = WAL");
            }
        } catch (SQLException e) {
            throw unavailable(e);
        }
        this.dataSource = dialect == Dialect.SQLITE ? open.dataSource() : NetworkTimeout.on(open.dataSource());
        this.jdbi = configure(Jdbi.create(dataSource)).setStatementBuilderFactory(connection -> open.statements());
    }

    private Jdbi configure(Jdbi fresh) {
        fresh.getConfig(SqlStatements.class).setTemplateEngine((sql, context) -> spell(sql));
        fresh.setSqlParser(new QuestionMarks());
        fresh.getConfig(Handles.class).setForceEndTransactions(false);
        return fresh;
    }

    private String spell(String sql) {
        return spelled.computeIfAbsent(sql, ours -> names.apply(dialect.spell(ours)));
    }

    @Override
    public <T> T write(Function<Transaction, T> work) {
        for (int attempt = 1; ; attempt++) {
            try {
                return withConnection(true, work);
            } catch (StoreUnavailableException e) {
                boolean deadlock = e.getCause() instanceof SQLException cause
                        && WORTH_REPEATING.contains(String.valueOf(cause.getSQLState()));
                if (!deadlock || attempt == MAX_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** Each statement commits by itself. */
    @Override
    public <T> T autoCommit(Function<Transaction, T> work) {
        return withConnection(false, work);
    }

    /** Works on a connection whose transaction is the host's, and leaves both alone. */
    public <T> T join(Connection hosts, Function<Transaction, T> work) {
        try (Handle handle = configure(Jdbi.create(hosts)).open()) {
            return work.apply(new Transaction(new Sql(handle, dialect), names));
        } catch (JdbiException e) {
            throw unavailable(e);
        }
    }

    private <T> T withConnection(boolean transaction, Function<Transaction, T> work) {
        Transaction tx;
        T result;
        try (Handle handle = jdbi.open()) {
            Connection connection = handle.getConnection();
            boolean hostsChoice = connection.getAutoCommit();
            tx = new Transaction(new Sql(handle, dialect), names);
            try {
                if (transaction) {
                    result = inTransaction(connection, tx, work);
                } else {
                    connection.setAutoCommit(true);
                    result = work.apply(tx);
                }
            } finally {
                restore(connection, hostsChoice);
            }
        } catch (SQLException | JdbiException e) {
            throw unavailable(e);
        }
        tx.committed();
        return result;
    }

    private <T> T inTransaction(Connection connection, Transaction tx, Function<Transaction, T> work)
            throws SQLException {
        try {
            dialect.begin(connection, tx.sql(), lease);
            T result = work.apply(tx);
            tx.sql().commitWaiting();
            dialect.end(connection, true);
            return result;
        } catch (SQLException | RuntimeException | Error e) {
            try {
                dialect.end(connection, false);
            } catch (SQLException rollback) {
                e.addSuppressed(rollback);
            }
            throw e;
        }
    }

    private static void restore(Connection connection, boolean autoCommit) throws SQLException {
        if (!connection.isClosed()) {
            connection.setAutoCommit(autoCommit);
        }
    }

    /** Keeps the driver's exception and drops Jdbi's, whose message lists the bound values. */
    public static StoreUnavailableException unavailable(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException driver) {
                SQLException first = driver instanceof BatchUpdateException && driver.getNextException() != null
                        ? driver.getNextException()
                        : driver;
                return new StoreUnavailableException("the store failed: " + first.getMessage(), first);
            }
        }
        return new StoreUnavailableException("the store failed", Redacted.of(failure));
    }
}
