package dev.watchpost.testsupport;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.UUID;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * One real PostgreSQL server for the test JVM: embedded, or the one whose superuser JDBC URL is in the system property
 * {@code watchpost.test.postgres}.
 */
public final class Postgres {
    private static final String SERVER_URL =
            Optional.ofNullable(System.getProperty("watchpost.test.postgres")).orElseGet(Postgres::startEmbedded);

    private Postgres() {}

    /** A new, empty database, reached as the superuser and with no pool. */
    public static PGSimpleDataSource newDatabase() {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(SERVER_URL);
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        } catch (SQLException e) {
            throw new IllegalStateException("cannot create a test database", e);
        }
        source.setDatabaseName(name);
        return source;
    }

    private static String startEmbedded() {
        try {
            // The library stops the server when the JVM ends. It lives too briefly to need vacuuming or recovery.
            return EmbeddedPostgres.builder()
                    .setServerConfig("autovacuum", "off")
                    .setServerConfig("full_page_writes", "off")
                    .start()
                    .getJdbcUrl("postgres", "postgres");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
