package dev.watchpost.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * The transaction that the host has open on the calling thread, for {@link JdbcStore#joining}. It is asked at each
 * {@code publish}, and must be thread-safe.
 */
@FunctionalInterface
public interface HostTransaction {
    /**
     * The transaction's connection, which Watchpost neither commits nor closes. Empty outside a transaction, or in one
     * on another database. A connection in auto-commit mode counts as none.
     *
     * @param store the pool that the store is on
     */
    Optional<Connection> connection(DataSource store) throws SQLException;

    /**
     * Asked when there is no connection to join. If a transaction is open on another database, has the events published
     * once it has committed, and answers true. A crash between the two loses them. By default they are published at once.
     */
    default boolean afterCommit(Runnable publish) {
        return false;
    }
}
