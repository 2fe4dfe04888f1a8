package dev.watchpost.jdbc.internal.sql;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.error.StoreUnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jdbi.v3.core.statement.DefaultStatementBuilder;
import org.jdbi.v3.core.statement.StatementBuilder;

/** Where connections come from, once a runtime starts. */
@FunctionalInterface
public interface Connections {
    /** A source of connections, how statements are prepared on them, and how to let go of it. */
    record Open(DataSource dataSource, StatementBuilder statements, Runnable close) {}

    Open open();

    static Connections of(DataSource hosts) {
        return () -> {
            try {
                return new Open(BehindPooler.adapt(hosts), new DefaultStatementBuilder(), () -> {});
            } catch (SQLException e) {
                throw Database.unavailable(e);
            }
        };
    }

    static Connections sqliteFile(Path file) {
        return () -> {
            try {
                Files.createDirectories(file.toAbsolutePath().getParent());
            } catch (IOException e) {
                throw new StoreUnavailableException("cannot make the folder of " + file + ": " + e, e);
            }
            HikariConfig config = sqliteConfig(file.toAbsolutePath().toUri().toString());
            config.addDataSourceProperty("journal_mode", "WAL");
            config.addDataSourceProperty("synchronous", "FULL");
            return openSqlite(config, file.toString());
        };
    }

    /** With no name, SQLite writes only what outgrows its cache, to a file that goes with the connection. */
    static Connections sqliteTemporary() {
        return () -> {
            HikariConfig config = sqliteConfig("file:");
            config.addDataSourceProperty("journal_mode", "MEMORY");
            config.setMaxLifetime(0);
            return openSqlite(config, "a temporary database");
        };
    }

    /** One connection: SQLite takes one writer anyway, and a queue is fairer than its polling for a busy lock. */
    private static HikariConfig sqliteConfig(String uri) {
        HikariConfig config = new HikariConfig();
        config.setPoolName("watchpost-sqlite");
        config.setJdbcUrl("jdbc:sqlite:" + uri);
        config.setMaximumPoolSize(1);
        config.addDataSourceProperty("busy_timeout", "10000");
        config.addDataSourceProperty("cache_size", "-16000");
        config.addDataSourceProperty("jdbc.get_generated_keys", "false");
        return config;
    }

    private static Open openSqlite(HikariConfig config, String name) {
        try {
            HikariDataSource pool = new HikariDataSource(config);
            return new Open(pool, new KeptStatements(), pool::close);
        } catch (RuntimeException e) {
            throw new StoreUnavailableException(
                    "cannot open " + name + " (is org.xerial:sqlite-jdbc on the class path?): " + e.getMessage(), e);
        }
    }
}
