package dev.watchpost.benchmarks.plans;

import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.benchmarks.Checks;
import dev.watchpost.benchmarks.Figure;
import dev.watchpost.benchmarks.Jmh;
import dev.watchpost.benchmarks.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;

/**
 * Fills the store, notes every statement that events, retention and the console then cause, and sends each again to see how much
 * it reads. That is stricter than looking for an index in the plan, since an index too can be read from end to end.
 */
public final class Plans {
    private static final Pattern READS_ROWS = Pattern.compile("(?s)(SELECT|UPDATE|DELETE|WITH|INSERT.*SELECT)\\b.*");

    /** The most rows that each statement read, and how many it may. */
    record Report(Map<String, Long> rowsRead, long allowed) {
        Map<String, Long> passes() {
            Map<String, Long> passes = new TreeMap<>(rowsRead);
            passes.values().removeIf(rows -> rows <= allowed);
            return passes;
        }
    }

    private Plans() {}

    public static Map<String, Figure> measure(Jmh jmh) throws IOException, SQLException {
        int runs = jmh.smoke() ? 10_000 : 1_000_000;
        Map<String, Report> reports = new TreeMap<>();
        try (Server server = new Server()) {
            reports.put("postgresql", check(Meters.POSTGRESQL, server.newDatabase(4), runs));
        }
        Path file = Files.createTempFile("plans", ".db");
        try (HikariDataSource pool = sqlite(file)) {
            reports.put("sqlite", check(Meters.SQLITE, pool, runs));
        } finally {
            Files.delete(file);
        }
        Map<String, Figure> figures = new TreeMap<>();
        reports.forEach((database, report) -> {
            report.rowsRead().forEach((sql, rows) -> {
                if (rows > runs / 100) {
                    System.out.println(database + " reads " + rows + " rows for: " + sql);
                }
            });
            figures.put(
                    "plans." + database + ".statements",
                    Figure.single(report.rowsRead().size()));
            figures.put(
                    "plans." + database + ".passes",
                    Figure.single(report.passes().size()));
        });
        return figures;
    }

    static HikariDataSource sqlite(Path file) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl("jdbc:sqlite:" + file + "?cache_size=-500000");
        pool.setMaximumPoolSize(1);
        return pool;
    }

    static Report check(Meters meter, DataSource database, int runs) throws IOException, SQLException {
        StatementLog log = new StatementLog(database);
        List<StatementLog.Sent> statements = new ArrayList<>();
        // Noted first, so that they are sent again to a store in which nearly everything is due to go.
        try (Traffic traffic = new Traffic(log.dataSource())) {
            traffic.play("0");
            log.drain();
            traffic.age();
            log.drain().forEach(sent -> statements.add(withSmallBatch(sent)));
            traffic.runtime.eraseTenant();
        }
        try (Traffic traffic = new Traffic(log.dataSource())) {
            traffic.play("1");
            History.add(database, runs);
            if (meter == Meters.POSTGRESQL) {
                // As autovacuum would. Nothing does it for SQLite, whose plans must be good without statistics.
                Jdbi.create(database).useHandle(handle -> handle.execute("ANALYZE"));
            }
            log.drain();
            traffic.play("2");
            Checks.same("whether the console answered", true, new ConsoleReads(traffic.runtime).readAll() > 20);
        }
        statements.addAll(log.drain());
        Map<String, Long> rowsRead = new TreeMap<>();
        try (Connection connection = database.getConnection()) {
            connection.setAutoCommit(false);
            for (StatementLog.Sent sent : statements) {
                if (READS_ROWS.matcher(sent.sql()).matches()) {
                    rowsRead.merge(sent.sql().replaceAll("\\s+", " "), meter.rowsRead(connection, sent), Math::max);
                    connection.rollback();
                }
            }
        }
        return new Report(rowsRead, meter.rowsAllowed(runs));
    }

    /** Retention's own batch is too large a part of a small store to be told from a pass over it. */
    private static StatementLog.Sent withSmallBatch(StatementLog.Sent sent) {
        return new StatementLog.Sent(
                sent.sql(),
                sent.arguments().stream()
                        .map(argument -> argument.values().toString().equals("[500]")
                                ? new StatementLog.Argument(argument.setter(), List.of(20))
                                : argument)
                        .toList());
    }
}
