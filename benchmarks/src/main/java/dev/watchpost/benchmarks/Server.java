package dev.watchpost.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** A PostgreSQL server on loopback, whose commits wait for the disk. */
public final class Server implements AutoCloseable {
    /** What the server has done since it started. Only transactions that write count as commits. */
    public record Work(long commits, long walBytes, Duration cpu) {
        public Work since(Work earlier) {
            return new Work(commits - earlier.commits, walBytes - earlier.walBytes, cpu.minus(earlier.cpu));
        }
    }

    private final EmbeddedPostgres postgres;
    private final Handle admin;
    private final ProcessHandle process;
    private final List<HikariDataSource> pools = new ArrayList<>();

    public Server() throws IOException {
        postgres = EmbeddedPostgres.builder()
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .setServerConfig("shared_buffers", "512MB")
                .setServerConfig("max_wal_size", "4GB")
                .start();
        admin = Jdbi.open(postgres.getPostgresDatabase());
        Checks.same("fsync", "on", setting("fsync"));
        Path pidFile = Path.of(setting("data_directory"), "postmaster.pid");
        process = ProcessHandle.of(Long.parseLong(Files.readAllLines(pidFile).get(0)))
                .orElseThrow();
    }

    /** A pool on a new, empty database. It is closed with the server. */
    public HikariDataSource newDatabase(int connections) {
        String name = "bench" + pools.size();
        admin.execute("CREATE DATABASE " + name);
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(postgres.getJdbcUrl("postgres", name));
        pool.setMaximumPoolSize(connections);
        pools.add(pool);
        return pool;
    }

    public Work work() {
        Duration cpu = process.descendants()
                .flatMap(backend -> backend.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
        return admin.select("SELECT txid_snapshot_xmax(txid_current_snapshot()), pg_current_wal_lsn() - '0/0'")
                .map((row, context) -> new Work(row.getLong(1), row.getLong(2), cpu))
                .one();
    }

    private String setting(String name) {
        return admin.select("SHOW " + name).mapTo(String.class).one();
    }

    @Override
    public void close() throws IOException {
        pools.forEach(HikariDataSource::close);
        admin.close();
        postgres.close();
    }
}
