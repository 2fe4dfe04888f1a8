package dev.watchpost.jdbc;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.error.StoreUnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.jdbi.v3.core.statement.DefaultStatementBuilder;
import org.jdbi.v3.core.statement.StatementBuilder;

/** Where connections come from, once a runtime starts. */
@FunctionalInterface
interface Connections {
    /** A source of connections, how statements are prepared on them, and how to let go of it. */
    record Open(DataSource dataSource, StatementBuilder statements, Runnable close) {}

    Open open();

    static Connections of(DataSource hosts) {
        return () -> new Open(hosts, new DefaultStatementBuilder(), () -> {});
    }

    static Connections sqliteFile(Path file) {
        return () -> {
            HikariDataSource pool = sqlitePool(file, "FULL");
            return new Open(pool, new KeptStatements(), pool::close);
        };
    }

    static Connections sqliteTemporary() {
        return () -> {
            try {
                Path file = Files.createTempFile("watchpost", ".db");
                HikariDataSource pool = sqlitePool(file, "OFF");
                return new Open(pool, new KeptStatements(), () -> {
                    pool.close();
                    file.toFile().delete();
                });
            } catch (IOException e) {
                throw new StoreUnavailableException("cannot create a temporary file: " + e.getMessage(), e);
            }
        };
    }

    /** One connection: SQLite takes one writer anyway, and a queue is fairer than its polling for a busy lock. */
    private static HikariDataSource sqlitePool(Path file, String synchronous) {
        HikariConfig config = new HikariConfig();
        config.setPoolName("watchpost-sqlite");
        config.setJdbcUrl("jdbc:sqlite:" + file.toAbsolutePath().toUri());
        config.setMaximumPoolSize(1);
        config.addDataSourceProperty("journal_mode", "WAL");
        config.addDataSourceProperty("synchronous", synchronous);
        config.addDataSourceProperty("busy_timeout", "10000");
        config.addDataSourceProperty("cache_size", "-16000");
        config.addDataSourceProperty("jdbc.get_generated_keys", "false");
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            return new HikariDataSource(config);
        } catch (IOException | RuntimeException e) {
            throw new StoreUnavailableException(
                    "cannot open " + file + " (is org.xerial:sqlite-jdbc on the class path?): " + e.getMessage(), e);
        }
    }
}
