package dev.watchpost.it.simulation;

import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.testsupport.Postgres;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.sqlite.SQLiteDataSource;

/** The store's database. One serves seed after seed, since emptying it costs far less than migrating it. */
final class Tables implements AutoCloseable {
    private final DataSource source;
    private final AutoCloseable closer;
    private final List<String> filledBySeeds;

    private Tables(DataSource source, AutoCloseable closer, String namesOfTables) {
        this.source = source;
        this.closer = closer;
        Storage storage = (Storage) JdbcStore.of(source);
        storage.open(InstantSource.fixed(World.START), Duration.ofSeconds(16));
        storage.release();
        filledBySeeds = column(namesOfTables).stream()
                .filter(table -> column("SELECT 1 FROM " + table).isEmpty())
                .toList();
    }

    static Tables inMemory() {
        return inMemory(UnaryOperator.identity());
    }

    /** SQLite, on one connection that keeps its statements prepared. Nodes can share it, since only one thread runs. */
    static Tables inMemory(UnaryOperator<String> rewriting) {
        SQLiteDataSource sqlite = new SQLiteDataSource();
        sqlite.setUrl("jdbc:sqlite::memory:");
        sqlite.getConfig().setGetGeneratedKeys(false);
        try {
            Connection connection = sqlite.getConnection();
            Map<Object, PreparedStatement> kept = new HashMap<>();
            Connection shared = Wrap.around(Connection.class, connection, (method, arguments, real) -> switch (method) {
                case "close" -> null;
                case "prepareStatement" -> {
                    if (!isUsable(kept.get(arguments[0]))) {
                        kept.put(arguments[0], keptOpen(connection, rewriting.apply((String) arguments[0])));
                    }
                    yield kept.get(arguments[0]);
                }
                default -> real.call();
            });
            return new Tables(
                    Wrap.around(
                            DataSource.class,
                            sqlite,
                            (method, arguments, real) -> method.equals("getConnection") ? shared : real.call()),
                    connection,
                    "SELECT name FROM sqlite_master WHERE type = 'table'");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static Tables onPostgres() {
        HikariDataSource pool = new HikariDataSource();
        pool.setDataSource(Postgres.newDatabase());
        return new Tables(pool, pool, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    }

    private static PreparedStatement keptOpen(Connection connection, String sql) throws SQLException {
        return Wrap.around(
                PreparedStatement.class,
                connection.prepareStatement(sql),
                (method, arguments, real) -> method.equals("close") ? null : real.call());
    }

    /** The driver drops a statement that has failed. */
    private static boolean isUsable(PreparedStatement statement) {
        try {
            if (statement != null) {
                statement.clearBatch();
                statement.clearParameters();
            }
            return statement != null;
        } catch (SQLException dropped) {
            return false;
        }
    }

    DataSource source() {
        return source;
    }

    void empty() {
        filledBySeeds.forEach(table -> column("DELETE FROM " + table));
    }

    /** What the scheduler does to a silent node's tasks. On a simulated clock there are no leases, so it is done here. */
    void expireLeases() {
        filledBySeeds.stream()
                .filter(table -> table.endsWith("_tasks"))
                .forEach(table -> column("UPDATE " + table + " SET version = version + 1"));
    }

    /** Runs a statement, and gives the first column of its rows. */
    List<String> column(String sql) {
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    @Override
    public void close() {
        try {
            closer.close();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
