package dev.watchpost.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.tools.internal.sql.AllowedView;
import dev.watchpost.tools.internal.sql.Deadline;
import dev.watchpost.tools.internal.sql.Dialect;
import dev.watchpost.tools.internal.sql.Sandbox;
import dev.watchpost.tools.internal.sql.SqlGuard;
import dev.watchpost.tools.internal.sql.SqliteSandbox;
import dev.watchpost.watch.WatchRequest;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlite.SQLiteDataSource;

class SqliteDataTest extends SqlDataContract {
    @Override
    DataSource newDatabase(Path folder) {
        SQLiteDataSource source = new SQLiteDataSource();
        source.setUrl("jdbc:sqlite:" + folder.resolve("tickets.db"));
        return source;
    }

    @Override
    String timestampType() {
        return "text";
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT julianday(:now) - julianday(opened), date(:now, '-3 days'), strftime('%H:%M', opened), datetime('now'), time(opened), unixepoch() FROM t",
                "SELECT [id], `s` FROM [T] WHERE s GLOB 'o*' AND s NOT GLOB 'x*' AND id == 1 AND s IS NOT code AND s IS 'open' AND s NOT NULL",
                "SELECT group_concat(DISTINCT s), sum(s = 'open'), iif(id > 1, 1, 0), x'ff', 0x1F, '{\"a\":1}' ->> '$.a' FROM t LIMIT 0, 1",
                "SELECT j.value FROM t, json_each('[1,2]') j ORDER BY s COLLATE NOCASE",
                "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT * FROM n /* /* */"
            })
    void runsItsOwnDialect(String sql) {
        assertThat(rows(sql, null)).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT * FROM sqlite_master                  | allowed views
            SELECT * FROM 'secret'                       | allowed views
            SELECT * FROM t, [secret]                    | allowed views
            SELECT * FROM pragma_table_info('secret')    | allowed views
            SELECT * FROM secret()                       | allowed views
            SELECT * /* /* */ FROM secret -- */          | allowed views
            SELECT 'swordfish' IN secret                 | SELECT ... FROM
            SELECT "load_extension"('nothing')           | function load_extension
            SELECT zeroblob(2000000)                     | too big
            """)
    void refusesItsOwnWaysOut(String sql, String explanation) {
        assertThat(error(data, sql)).contains(explanation);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DELETE FROM t", "ATTACH '%s' AS other", "VACUUM INTO '%s'", "backup to '%s'"})
    void theDatabaseHoldsWithoutTheParser(String template, @TempDir Path folder) throws SQLException {
        Path copy = folder.resolve("copy.db");
        String sql = template.replace("%s", copy.toString());
        Sandbox sandbox = new SqliteSandbox();

        try (Connection connection = pool.getConnection()) {
            Sandbox.Exit exit = sandbox.enter(connection, "acme", Deadline.after(Duration.ofMinutes(1)));
            assertThatThrownBy(() -> {
                        try (exit;
                                PreparedStatement statement = sandbox.prepare(connection, sql)) {
                            statement.execute();
                        }
                    })
                    .isInstanceOf(SQLException.class);
        }

        assertThat(error(data, sql)).contains("one SELECT");
        assertThat(copy).doesNotExist();
        assertThat(ids("1 = 1", null)).hasSize(6);
    }

    @Test
    void givesBackTheConnectionsOwnLimitsAndMode() throws SQLException {
        assertThat(ids("id = 1", null)).containsExactly(1);
        execute(
                pool,
                "SELECT zeroblob(2000000)",
                "ATTACH ':memory:' AS scratch",
                "DETACH scratch",
                "PRAGMA query_only = 1");

        assertThat(ids("id = 1", null)).containsExactly(1);

        assertThatThrownBy(() -> execute(pool, "DELETE FROM secret")).hasMessageContaining("readonly");
        execute(pool, "PRAGMA query_only = 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"five WHERE {{subject five.id}}", "t WHERE {{subject code}}"})
    void aSubjectIsFoundByIndex(String source) throws SQLException {
        WatchRequest request =
                WatchRequest.of("SELECT s FROM " + source, "acme", MONDAY).withSubject("2");
        String sql = new SqlGuard(
                        Dialect.SQLITE,
                        List.of(AllowedView.parse("t", Dialect.SQLITE), AllowedView.parse("five", Dialect.SQLITE)))
                .check(request.sql())
                .jdbcSql(request)
                .sql();

        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement("EXPLAIN QUERY PLAN " + sql);
                ResultSet plan = statement.executeQuery()) {
            assertThat(plan.next()).isTrue();
            assertThat(plan.getString("detail")).startsWith("SEARCH").endsWith("=?)");
        }
    }

    @Test
    void nowIsUtcText() {
        assertThat(rows("SELECT :now AS now", null).get(0).get("now").asText()).isEqualTo("2026-03-16 13:00:00");
    }

    @Test
    void aTenantBinderIsRefusedRatherThanIgnored() {
        assertThatThrownBy(() -> builder()
                        .bindTenant((unusedConnection, unusedTenant) -> {})
                        .build())
                .hasMessageContaining("needs PostgreSQL");
    }
}
