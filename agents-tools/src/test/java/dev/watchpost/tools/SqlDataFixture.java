package dev.watchpost.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.internal.Json;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.watch.WatchRequest;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A made-up help desk. The pool has one connection, so whatever a query leaves behind meets the next. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
abstract class SqlDataFixture {
    static final Instant MONDAY = Instant.parse("2026-03-16T13:00:00Z");
    static final String ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) ";

    DataSource database;
    HikariDataSource pool;
    SqlData data;

    abstract DataSource newDatabase(Path folder);

    abstract String timestampType();

    @BeforeAll
    void createHelpDesk(@TempDir Path folder) throws SQLException {
        database = newDatabase(folder);
        pool = poolOfOne(database);
        execute(
                pool,
                "CREATE TABLE t (id integer PRIMARY KEY, s text, code text UNIQUE, tenant text, opened "
                        + timestampType() + ")",
                """
                INSERT INTO t VALUES (1, 'open', '1', 'acme', '2026-03-12 12:00:00'), (2, 'open', '02', 'acme', '2026-03-13 12:00:00'),
                  (3, 'open', 'INC-3', 'acme', '2026-03-14 12:00:00'), (4, 'open', '4', 'acme', '2026-03-15 12:00:00'),
                  (5, 'open', '5', 'acme', '2026-03-16 12:00:00'), (6, 'pending', '6', 'globex', NULL)""",
                "CREATE VIEW five AS SELECT id, s FROM t WHERE id <= 5",
                "CREATE TABLE secret (word text)",
                "INSERT INTO secret VALUES ('swordfish')");
        data = builder().build();
    }

    @AfterAll
    void closePool() {
        pool.close();
    }

    SqlData.Builder builder() {
        return SqlData.readOnly(pool).allow("t", "five");
    }

    List<Integer> ids(String condition, String subject) {
        return rows("SELECT id FROM t WHERE " + condition + " ORDER BY id", subject).stream()
                .map(row -> row.get("id").asInt())
                .toList();
    }

    List<ObjectNode> rows(String sql, String subject) {
        List<ObjectNode> rows = new ArrayList<>();
        data.stream(WatchRequest.of(sql, "acme", MONDAY).withSubject(subject), rows::add);
        return rows;
    }

    static FakeToolContext.Builder context() {
        return FakeToolContext.builder().tenant("acme").now(MONDAY);
    }

    static ToolResult call(SqlData data, FakeToolContext context, Map<String, Object> input) {
        return context.call(data.tools().get(0), Json.write(input));
    }

    static JsonNode query(SqlData data, FakeToolContext context, Map<String, Object> input) {
        ToolResult result = call(data, context, input);
        assertThat(result.error()).as(result.content()).isFalse();
        return Json.parse(result.content());
    }

    static String error(SqlData data, String sql) {
        ToolResult result = call(data, context().build(), Map.of("sql", sql));
        assertThat(result.error()).as(result.content()).isTrue();
        return result.content();
    }

    static HikariDataSource poolOfOne(DataSource database) {
        HikariConfig config = new HikariConfig();
        config.setDataSource(database);
        config.setMaximumPoolSize(1);
        return new HikariDataSource(config);
    }

    static void execute(DataSource source, String... statements) throws SQLException {
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }
}
