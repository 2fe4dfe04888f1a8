package dev.watchpost.jdbc;

import dev.watchpost.jdbc.internal.sql.Database;
import dev.watchpost.store.internal.JoiningStore;
import dev.watchpost.store.internal.Tx;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Function;

/** What {@link JdbcStore#joining} gives. It shares the life of the store that it was made from. */
record JoiningJdbcStore(JdbcStorage storage, HostTransaction hosts) implements JoiningStore {
    @Override
    public <T> Optional<T> inHostsTransaction(Function<Tx, T> work) {
        try {
            Optional<Connection> connection = hosts.connection(storage.database().dataSource);
            if (connection.isEmpty() || connection.get().getAutoCommit()) {
                return Optional.empty();
            }
            return Optional.of(storage.join(connection.get(), work));
        } catch (SQLException e) {
            throw Database.unavailable(e);
        }
    }

    @Override
    public boolean afterHostsCommit(Runnable action) {
        return hosts.afterCommit(action);
    }
}
