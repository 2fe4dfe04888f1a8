package dev.watchpost.it;

import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.testsupport.Postgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.sqlite.SQLiteDataSource;

/** The databases that every store test runs on. */
enum Db {
    SQLITE {
        @Override
        Place newPlace(Path folder) {
            Path file = folder.resolve("state-" + PLACES.incrementAndGet() + ".db");
            SQLiteDataSource source = new SQLiteDataSource();
            source.setUrl("jdbc:sqlite:" + file);
            source.setBusyTimeout(10_000);
            return new Place(source, "watchpost_", () -> JdbcStore.sqlite(file));
        }
    },
    POSTGRESQL {
        @Override
        Place newPlace(Path folder) {
            String prefix = "test" + PLACES.incrementAndGet() + ".";
            return new Place(
                    Pool.SHARED, prefix, () -> JdbcStore.of(Pool.SHARED).withPrefix(prefix));
        }
    };

    private static final AtomicInteger PLACES = new AtomicInteger();

    /** An empty place for a store. */
    abstract Place newPlace(Path folder);

    /** Where one store lives, with a way round the runtime to look at its tables. */
    record Place(DataSource dataSource, String prefix, Supplier<JdbcStore> stores) {
        /** Another handle on the same tables, as another process would have. */
        JdbcStore store() {
            return stores.get();
        }

        /** The first column of each row; {@code wp_} stands for the prefix. */
        List<String> column(String sql) {
            try (Connection connection = dataSource.getConnection();
                    Statement statement = connection.createStatement()) {
                List<String> values = new ArrayList<>();
                if (statement.execute(sql.replace("wp_", prefix))) {
                    ResultSet rows = statement.getResultSet();
                    while (rows.next()) {
                        values.add(rows.getString(1));
                    }
                }
                return values;
            } catch (SQLException e) {
                throw new AssertionError(sql, e);
            }
        }

        long count(String from) {
            return Long.parseLong(column("SELECT count(*) FROM " + from).get(0));
        }
    }

    private static final class Pool {
        static final HikariDataSource SHARED = new HikariDataSource();

        static {
            SHARED.setDataSource(Postgres.newDatabase());
            SHARED.setMaximumPoolSize(16);
        }

        private Pool() {}
    }
}
