package dev.watchpost.benchmarks.plans;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.testsupport.Postgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class PlansTest {
    private static final int RUNS = 10_000;

    @ParameterizedTest
    @EnumSource
    void noStatementOfAnEventOrTheConsolePassesOverALargeTable(Meters meter, @TempDir Path folder) throws Exception {
        try (HikariDataSource database =
                meter == Meters.SQLITE ? Plans.sqlite(folder.resolve("state.db")) : postgres()) {
            Plans.Report report = Plans.check(meter, database, RUNS);

            assertThat(report.rowsRead()).hasSizeGreaterThan(40);
            assertThat(report.passes()).isEmpty();
            try (Connection connection = database.getConnection()) {
                var unindexed = new StatementLog.Sent("SELECT id FROM watchpost_runs WHERE detail = 'x'", List.of());
                assertThat(meter.rowsRead(connection, unindexed)).isGreaterThan(report.allowed());
            }
        }
    }

    private static HikariDataSource postgres() {
        HikariDataSource pool = new HikariDataSource();
        pool.setDataSource(Postgres.newDatabase());
        return pool;
    }
}
