package dev.watchpost.spring;

import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.jdbc.HostTransaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The transaction that Spring has open on this thread. Its JDBC and JPA managers both bind the connection to the pool. */
final class SpringTransaction implements HostTransaction {
    @Override
    public Optional<Connection> connection(DataSource store) throws SQLException {
        if (!isWriting() || !(TransactionSynchronizationManager.getResource(store) instanceof ConnectionHolder held)) {
            return Optional.empty();
        }
        Connection connection = held.getConnection();
        if (connection.getAutoCommit()) {
            return Optional.empty();
        }
        // In an afterCommit callback the transaction still looks open, and nothing else would commit the event.
        TransactionSynchronizationManager.registerSynchronization(new Committed(() -> {}, () -> commit(connection)));
        return Optional.of(connection);
    }

    @Override
    public boolean afterCommit(Runnable publish) {
        if (!isWriting()) {
            return false;
        }
        TransactionSynchronizationManager.registerSynchronization(new Committed(publish, publish));
        return true;
    }

    private static boolean isWriting() {
        return TransactionSynchronizationManager.isSynchronizationActive()
                && TransactionSynchronizationManager.isActualTransactionActive()
                && !TransactionSynchronizationManager.isCurrentTransactionReadOnly();
    }

    private static void commit(Connection connection) {
        try {
            connection.commit();
        } catch (SQLException e) {
            throw new StoreUnavailableException("an event that was published after its transaction was not stored", e);
        }
    }

    /** Spring calls afterCommit only on what was registered before the commit, and afterCompletion on all. */
    private static final class Committed implements TransactionSynchronization {
        private final Runnable inTime;
        private final Runnable late;
        private boolean called;

        Committed(Runnable inTime, Runnable late) {
            this.inTime = inTime;
            this.late = late;
        }

        @Override
        public void afterCommit() {
            called = true;
            inTime.run();
        }

        @Override
        public void afterCompletion(int status) {
            if (status == STATUS_COMMITTED && !called) {
                late.run();
            }
        }
    }
}
