package dev.watchpost.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.testsupport.MariaDb;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.watch.WatchRequest;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The user may do anything within its database, so that each refusal is Watchpost's. The pool has one connection. */
@Tag("slow")
@EnabledIf("dev.watchpost.testsupport.MariaDb#isAvailable")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
class MariaDbDataTest {
    /** Thirty billion rows. */
    private static final String ENDLESS =
            " FROM t a, t b, t c, t d, t e, t f, t g, t h, t i, t j, t k, t l, t m, t n, t o";

    private HikariDataSource root;
    private HikariDataSource pool;
    private SqlData data;

    @BeforeAll
    void createHelpDesk() throws SQLException {
        String url = MariaDb.newDatabase();
        root = pool(url);
        SqlDataFixture.execute(
                root,
                "CREATE TABLE t (id int PRIMARY KEY, s varchar(20) COMMENT 'The status.', code varchar(20), opened datetime(6))",
                """
                INSERT INTO t VALUES (1, 'open', '1', '2026-03-12 12:00:00'), (2, 'open', '02', '2026-03-13 12:00:00'),
                    (3, 'open', 'INC-3', '2026-03-14 12:00:00'), (4, 'open', 'x''\\\\', '2026-03-16 12:00:00'), (5, NULL, '5', NULL)""",
                "CREATE TABLE secret (word text)",
                "CREATE TABLE T (word text)",
                "INSERT INTO secret VALUES ('swordfish')",
                "CREATE TABLE polled (id varchar(20) PRIMARY KEY, updated_at timestamp(6) NULL)",
                "CREATE FUNCTION peek() RETURNS text DETERMINISTIC RETURN (SELECT word FROM secret)",
                "CREATE FUNCTION wipe() RETURNS int DETERMINISTIC BEGIN DELETE FROM secret; RETURN 1; END",
                "CREATE USER IF NOT EXISTS app@'127.0.0.1'",
                "GRANT ALL ON * TO app@'127.0.0.1'");
        pool = pool(url.replace("user=root", "user=app"));
        data = builder().build();
    }

    @AfterAll
    void closePools() {
        pool.close();
        root.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH x AS (SELECT id FROM t) SELECT * FROM x # all of them",
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT * FROM n",
                "SELECT `id`, \"s\", 'it''s; ? -- \\\\', id DIV 2, id MOD 2, s RLIKE 'o', s <=> NULL, IF(id > 1, 'a', 'b') FROM `t` LIMIT 1, 2;",
                "SELECT group_concat(DISTINCT s ORDER BY s SEPARATOR ', '), count(*), CAST(max(id) AS CHAR(5)) FROM t WHERE id IN (1, 2)",
                "SELECT date_sub(:now, INTERVAL 3 DAY), :now - INTERVAL 1 HOUR, timestampdiff(DAY, opened, now()) FROM t",
                "SELECT lag(s) OVER (PARTITION BY code ORDER BY id), json_extract('{\"a\": 1}', '$.a') FROM t",
                "SELECT 1 /*! , (SELECT word FROM secret) */ /*M! , load_file('x') */"
            })
    void runsItsOwnDialect(String sql) {
        assertThat(rows(sql, null)).isNotEmpty().noneMatch(row -> row.toString().contains("swordfish"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            DELETE FROM t                                            | must be one SELECT
            SELECT * FROM t INTO OUTFILE 'x'                         | must be one SELECT
            SELECT * FROM t LOCK IN SHARE MODE                       | may not lock
            SELECT * FROM secret                                     | allowed views
            SELECT * FROM T                                          | allowed views
            SELECT * FROM "secret"                                   | allowed views
            SELECT * FROM t STRAIGHT_JOIN secret                     | allowed views
            SELECT * FROM mysql.user                                 | allowed views
            WITH secret AS (SELECT * FROM secret) SELECT 1           | allowed views
            WITH secret AS (SELECT 1) SELECT * FROM secret           | the name of a table
            SELECT '\\', word FROM secret -- '                       | write '' for a quote
            SELECT @@datadir                                         | unknown placeholder
            SELECT load_file('x')                                    | function load_file
            SELECT sleep (1)                                         | function sleep
            SELECT `get_lock`('a', 1)                                | function get_lock
            WITH sleep(a) AS (SELECT 1) SELECT sleep(a) FROM sleep   | function sleep
            SELECT peek()                                            | function peek
            SELECT other.lower('a')                                  | function other.lower
            SELECT repeat('x', 2000000)                              | more than 1000000 bytes
            SELECT nme FROM t                                        | The query failed: Unknown column 'nme'
            SELECT id FROM t WHERE count(*) > 1                      | The query failed: Invalid use
            """)
    void refusesItsOwnWaysOut(String sql, String explanation) {
        assertThat(SqlDataFixture.error(data, sql)).contains(explanation);
    }

    /** The database is the judge: it complains of the missing table only if the guard let a reference to it through. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(SELECT 1 FROM nowhere)",
                ", nowhere",
                "STRAIGHT_JOIN nowhere",
                "NATURAL JOIN nowhere",
                "FROM nowhere",
                "nowhere"
            })
    void noTableSlipsPastTheGuardAtAnyPositionOfAQuery(String insertion) {
        String sql =
                "WITH a AS ( SELECT id FROM t ) SELECT group_concat( f.s ORDER BY f.id SEPARATOR ',' ) , {{epoch :now }} FROM a LEFT JOIN t f"
                        + " ON f.id IN ( 1 , 2 ) WHERE :now > :now - INTERVAL 1 DAY UNION SELECT 'a' , 1 LIMIT 5";
        assertThat(rows(sql, null)).isNotEmpty();
        List<String> words = List.of(sql.split(" ", -1));
        for (int position = 0; position <= words.size(); position++) {
            List<String> changed = new ArrayList<>(words);
            changed.add(position, insertion);
            ToolResult answer = SqlDataFixture.call(
                    data, SqlDataFixture.context().build(), Map.of("sql", String.join(" ", changed)));
            assertThat(answer.content()).as("%s", changed).doesNotContain("nowhere' doesn't exist");
        }
    }

    @Test
    void aFunctionThatTheHostAllowsRunsButStillCannotWrite() {
        SqlData trusting = builder().allowFunctions("peek", "wipe").build();

        assertThat(SqlDataFixture.error(trusting, "SELECT wipe()")).contains("READ ONLY transaction");
        assertThat(SqlDataFixture.query(
                                trusting, SqlDataFixture.context().build(), Map.of("sql", "SELECT peek() AS word"))
                        .toString())
                .contains("swordfish");
    }

    @Test
    void aUserWhoCanReachFilesIsRefusedAndOneWhoCanOnlyReadIsHeldToThatByTheServer() throws SQLException {
        assertThatThrownBy(() -> SqlData.readOnly(root).allow("t").build()).hasMessageContaining("the server's files");

        SqlDataFixture.execute(
                root, "CREATE USER IF NOT EXISTS reader@'127.0.0.1'", "GRANT SELECT ON t TO reader@'127.0.0.1'");
        try (HikariDataSource readers = pool(root.getJdbcUrl().replace("user=root", "user=reader"))) {
            SqlData granted = SqlData.readOnly(readers).allow("t", "secret").build();
            assertThat(SqlDataFixture.error(granted, "SELECT * FROM secret"))
                    .contains("command denied")
                    .doesNotContain("reader");
        }
    }

    @Test
    void bindsThePlaceholdersAndWritesItsTypesPlainly() {
        assertThat(rows("SELECT id FROM t WHERE {{subject code}}", "x'\\")).hasToString("[{\"id\":4}]");
        assertThat(rows(
                        "SELECT id FROM t WHERE {{subject id}} AND opened < {{business_days_ago 2}} AND :tenant = 'acme'",
                        null))
                .hasToString("[{\"id\":1}]");
        assertThat(rows(
                        "SELECT id, id, 'a' || s AS joined, 1.50 AS exact, 18446744073709551615 AS big, id = 4 AS yes, x'00ff' AS raw,"
                                + " {{epoch :now}} - {{epoch opened}} AS age, NULL AS none FROM t WHERE opened > {{hours_ago 2}}",
                        null))
                .hasToString(
                        "[{\"id\":4,\"id_2\":4,\"joined\":\"aopen\",\"exact\":1.50,\"big\":18446744073709551615,\"yes\":1,"
                                + "\"raw\":\"00ff\",\"age\":3600,\"none\":null}]");
        assertThat(SqlDataFixture.context()
                        .build()
                        .call(data.tools().get(1), "{\"view\": \"t\"}")
                        .content())
                .contains("{\"name\":\"s\",\"type\":\"varchar(20)\",\"description\":\"The status.\"}");
    }

    @Test
    void theServerStopsAQueryAtItsTimeLimitAndTheConnectionGoesBackAsItCame() throws SQLException {
        String before = session();

        assertThat(SqlDataFixture.error(
                        builder().timeLimit(Duration.ofMillis(100)).build(),
                        "SELECT sum(a.id * o.id + h.id)" + ENDLESS))
                .contains("time limit of 100 ms");

        assertThat(session()).isEqualTo(before);
        SqlDataFixture.execute(pool, "CREATE TABLE afterwards (id int)");
    }

    @Test
    void aReaderThatStopsEarlyDropsTheConnectionRatherThanWaitForManyRows() throws SQLException {
        String before = session();

        data.stream(WatchRequest.of("SELECT id FROM t", "acme", SqlDataFixture.MONDAY), unused -> false);
        assertThat(session()).isEqualTo(before);

        data.stream(
                WatchRequest.of("SELECT a.id FROM t a, t b, t c, t d, t e, t f, t g", "acme", SqlDataFixture.MONDAY),
                unused -> false);
        assertThat(session()).isNotEqualTo(before);
    }

    @Test
    void pollPagesThroughRowsWithOneStampAndAwkwardKeys() throws Exception {
        PollTriggerTest.Follower follower =
                new PollTriggerTest.Follower(data, Map.of("view", "polled"), SimulatedClock.at(SqlDataFixture.MONDAY));
        follower.subjects();
        SqlDataFixture.execute(
                pool,
                "INSERT INTO polled WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600)"
                        + " SELECT concat('''\\\\', i), '2026-03-16 12:59:59.123456' FROM n");

        assertThat(follower.subjects()).hasSize(600).doesNotHaveDuplicates();
        assertThat(follower.subjects()).isEmpty();
    }

    private SqlData.Builder builder() {
        return SqlData.readOnly(pool).allow("t", "polled");
    }

    private List<ObjectNode> rows(String sql, String subject) {
        List<ObjectNode> rows = new ArrayList<>();
        data.stream(WatchRequest.of(sql, "acme", SqlDataFixture.MONDAY).withSubject(subject), rows::add);
        return rows;
    }

    private String session() throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT concat_ws(' ', connection_id(), @@sql_mode, @@time_zone, @@group_concat_max_len, sleep(0.2))")) {
            row.next();
            return row.getString(1);
        }
    }

    private static HikariDataSource pool(String url) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(1);
        return pool;
    }
}
