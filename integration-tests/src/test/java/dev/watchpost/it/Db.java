package dev.watchpost.it;

import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.testsupport.Postgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.InstantSource;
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
            return inFile(newFile(folder));
        }

        @Override
        synchronized Place migratedPlace(Path folder) {
            Path file = newFile(folder);
            try {
                if (sqliteTemplate == null) {
                    migrate(inFile(file));
                    sqliteTemplate = Files.readAllBytes(file);
                }
                return inFile(Files.write(file, sqliteTemplate));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    },
    POSTGRESQL {
        @Override
        Place newPlace(Path folder) {
            return newSchema();
        }

        @Override
        Place migratedPlace(Path folder) {
            return Pool.SCHEMA.lend();
        }
    };

    private static final AtomicInteger PLACES = new AtomicInteger();
    private static byte[] sqliteTemplate;

    /** An empty place for a store, with no tables. */
    abstract Place newPlace(Path folder);

    /** A place whose tables the store's own migration has made, which is much quicker. A test may have only one. */
    abstract Place migratedPlace(Path folder);

    private static Path newFile(Path folder) {
        return folder.resolve("state-" + PLACES.incrementAndGet() + ".db");
    }

    private static Place inFile(Path file) {
        SQLiteDataSource source = new SQLiteDataSource();
        source.setUrl("jdbc:sqlite:" + file);
        source.setBusyTimeout(10_000);
        return new Place(source, "watchpost_", () -> JdbcStore.sqlite(file));
    }

    private static Place newSchema() {
        String prefix = "test" + PLACES.incrementAndGet() + ".";
        return new Place(Pool.SHARED, prefix, () -> JdbcStore.of(Pool.SHARED).withPrefix(prefix));
    }

    private static Place migrate(Place place) {
        Storage storage = (Storage) place.store();
        storage.open(InstantSource.fixed(OnBothDatabases.START), Duration.ofSeconds(16));
        storage.release();
        return place;
    }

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

        /** From the database's own catalogue, each as in {@code wp_runs.output}. */
        List<String> textColumns() {
            return column(
                    prefix.endsWith(".")
                            ? "SELECT 'wp' || '_' || tablename || '.' || column_name FROM pg_tables JOIN information_schema.columns"
                                    + " ON table_schema = schemaname AND table_name = tablename WHERE schemaname || '.' = 'wp_' AND data_type = 'text'"
                            : "SELECT 'wp' || substr(t.name, length('wp_')) || '.' || c.name FROM sqlite_master t, pragma_table_info(t.name) c"
                                    + " WHERE t.type = 'table' AND c.type = 'TEXT'");
        }

        long count(String from) {
            return Long.parseLong(column("SELECT count(*) FROM " + from).get(0));
        }
    }

    private static final class Pool {
        static final HikariDataSource SHARED = new HikariDataSource();
        static final ReusedSchema SCHEMA;

        static {
            SHARED.setDataSource(Postgres.newDatabase());
            SHARED.setMaximumPoolSize(16);
            SCHEMA = new ReusedSchema(SHARED, () -> migrate(newSchema()));
        }

        private Pool() {}
    }
}
