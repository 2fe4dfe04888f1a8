package dev.watchpost.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.internal.UnreadableRow;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.watch.WatchRequest;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.apache.commons.dbcp2.BasicDataSource;
import org.apache.commons.dbcp2.ConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds on both databases. */
abstract class SqlDataContract extends SqlDataFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH x AS (SELECT id FROM t) SELECT * FROM x",
                "select id from T;",
                "\uFEFF SELECT\u00A0id\r\nFROM \"t\" ; ; -- done",
                "SELECT 'a; DELETE FROM secret -- :x {{y}} ? it''s' AS \"drop; table\" /* UPDATE ' :z ; */ FROM t -- INSERT ' INTO",
                "SELECT 'C:\\' AS path, 'FROM secret' FROM t",
                "SELECT t.*, f.s FROM t JOIN five f USING (id) LEFT JOIN (five a CROSS JOIN five b) ON a.id = t.id",
                "SELECT count(*) FILTER (WHERE s = 'open'), count(DISTINCT s) FROM t HAVING count(*)>=-1",
                "SELECT lag(s) OVER (PARTITION BY tenant ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM t",
                "SELECT rank() OVER w, rank() OVER (v ORDER BY id) FROM t WINDOW w AS (ORDER BY id), v AS (PARTITION BY s)",
                "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT * FROM n",
                "WITH a AS MATERIALIZED (SELECT id FROM t), b AS (SELECT * FROM a) SELECT * FROM b WHERE id IN (SELECT id FROM a)",
                "WITH secret AS (SELECT 1 AS word) SELECT * FROM secret",
                "SELECT id AS secret, replace(s, 'o', '0'), CAST(id AS numeric(10, 2)), s || 'x', id % 2, 1.5e3, .5 FROM t secret",
                "SELECT id FROM t WHERE s IS NOT NULL AND s IS DISTINCT FROM code AND NOT EXISTS (SELECT 1 FROM five WHERE id < 0)",
                "SELECT CASE WHEN id BETWEEN 1 AND 2 THEN 'a' ELSE 'b' END, id > 1 AS größer FROM t ORDER BY opened DESC NULLS LAST LIMIT 2 OFFSET 1",
                "SELECT id FROM t UNION SELECT id FROM five EXCEPT SELECT 1 ORDER BY 1",
                "SELECT value, key, type, status, first, last, start, open, public, comment, top, sample, final, output, level, next, prior, use, global, unknown FROM"
                        + " (SELECT 1 AS value, 1 AS key, 1 AS type, 1 AS status, 1 AS first, 1 AS last, 1 AS start, 1 AS open, 1 AS public, 1 AS comment,"
                        + " 1 AS top, 1 AS sample, 1 AS final, 1 AS output, 1 AS level, 1 AS next, 1 AS prior, 1 AS use, 1 AS global, 1 AS unknown) x"
            })
    void runsHarmlessQueries(String sql) {
        assertThat(rows(sql, null)).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH x AS (UPDATE t SET s='closed' RETURNING id) SELECT * FROM x",
                "WITH x AS (DELETE FROM t WHERE id IN (SELECT 1) RETURNING id) SELECT * FROM x",
                "WITH x AS (SELECT 1) DELETE FROM t",
                "EXPLAIN ANALYZE DELETE FROM t",
                "SELECT * INTO t2 FROM t",
                "SELECT 1; DELETE FROM t",
                "SELECT 1; SELECT 2",
                "/* SELECT */ DELETE FROM t",
                "PRAGMA query_only = 0",
                "COMMIT",
                "",
                "-- nothing"
            })
    void refusesAllButOneSelectAndChangesNothing(String sql) {
        List<ObjectNode> before = rows("SELECT * FROM t", null);

        assertThat(error(data, sql)).contains("must be one SELECT");

        assertThatThrownBy(() -> data.check(sql)).isInstanceOf(InvalidInputException.class);
        assertThat(rows("SELECT * FROM t", null)).hasSize(6).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM secret",
                "SELECT * FROM \"secret\" t",
                "SELECT * FROM t, secret",
                "SELECT * FROM other.t",
                "SELECT * FROM (t JOIN secret ON 1 = 1)",
                "SELECT * FROM ((secret))",
                "SELECT (SELECT word FROM secret)",
                "SELECT id FROM t ORDER BY (SELECT word FROM secret)",
                "SELECT id FROM t LIMIT (SELECT count(*) FROM secret)",
                "SELECT count(*) FILTER (WHERE s IN (SELECT word FROM secret)) FROM t",
                "SELECT rank() OVER (ORDER BY (SELECT word FROM secret)) FROM t",
                "SELECT CAST((SELECT word FROM secret) AS text)",
                "VALUES ((SELECT word FROM secret))",
                "SELECT s FROM t UNION SELECT word FROM secret",
                "SELECT t.distinct FROM secret",
                "SELECT * FROM t WHERE {{subject (SELECT word FROM secret)}}",
                "SELECT * FROM (WITH secret AS (SELECT 1) SELECT * FROM secret) a, secret",
                "SELECT (WITH secret AS (SELECT 1) SELECT 1), (SELECT word FROM secret)",
                "SELECT 1 WHERE EXISTS (WITH secret AS (SELECT 1) SELECT 1) UNION SELECT 1 FROM secret",
                "WITH a AS (WITH secret AS (SELECT 1) SELECT 1) SELECT * FROM secret",
                "WITH secret AS (SELECT 1) SELECT * FROM main.secret",
                "SELECT '\\' FROM secret --'"
            })
    void refusesATableOutsideTheViewsWhereverItStands(String sql) {
        assertThat(error(data, sql)).endsWith("is not one of the allowed views: t, five.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            WITH five AS (SELECT 1) SELECT * FROM five | the name of the view five
            SELECT * FROM t FOR UPDATE                 | may not lock rows
            SELECT * FROM (TABLE secret) x             | SELECT ... FROM
            SELECT nme FROM t                          | nme
            SELECT id FROM t WHERE id = :id            | The placeholders are :now
            SELECT {{business_days_ago -1}}            | The placeholders are :now
            SELECT 'abc FROM t                         | quote that is never closed
            SELECT 1 /* abc                            | comment that is never closed
            SELECT (1 FROM t                           | lacks a closing )
            SELECT (1 WHERE {{subject id) OR (id}})    | closes nothing
            SELECT id FROM t WHERE AND id = 1          | near:
            """)
    void explainsWhatToMend(String sql, String explanation) {
        assertThat(error(data, sql)).contains(explanation).doesNotContain("Exception", "org.");
    }

    /** The database is the judge: it complains of the missing table only if the guard let a reference to it through. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(SELECT 1 FROM nowhere)",
                ", nowhere",
                "JOIN nowhere ON true",
                "FROM nowhere",
                "IN nowhere",
                "nowhere"
            })
    void noTableSlipsPastTheGuardAtAnyPositionOfAQuery(String insertion) {
        String sql =
                "WITH a AS ( SELECT id FROM t WHERE s LIKE 'o%' ) SELECT DISTINCT CAST ( a.id AS text ) , count ( * ) FILTER"
                        + " ( WHERE f.s IS NOT NULL ) OVER ( PARTITION BY f.s ORDER BY 1 ) , CASE WHEN true THEN trim ( f.s ) END"
                        + " FROM ( a LEFT JOIN five f ON f.id IN ( 1 , 2 ) ) , ( VALUES ( 1 ) ) v WHERE {{subject a.id }} GROUP BY a.id , f.s"
                        + " UNION SELECT 'a' , 1 , 'b' ORDER BY 1 LIMIT 5";
        assertThat(rows(sql, "1")).isNotEmpty();
        List<String> words = List.of(sql.split(" ", -1));

        for (int position = 0; position <= words.size(); position++) {
            List<String> changed = new ArrayList<>(words);
            changed.add(position, insertion);
            String answer = call(data, context().subject(1).build(), Map.of("sql", String.join(" ", changed)))
                    .content();
            assertThat(answer).as("%s", changed).doesNotContain("no such table", "relation \"nowhere\"");
        }
    }

    @Test
    void refusesAQueryPastItsLimits() {
        assertThat(error(data, "SELECT 1" + " ".repeat(20_000))).contains("longer than 20000");
        assertThat(error(data, "SELECT " + "(".repeat(33) + 1 + ")".repeat(33))).contains("more than 32 deep");
        assertThat(error(data, "SELECT 1" + ", 1".repeat(200))).contains("more than 200 columns");
    }

    @Test
    void saysThatAResultIsCutOnlyWhenItIs() {
        SqlData capped = builder().maxRows(5).build();

        JsonNode whole = query(capped, context().build(), Map.of("sql", "SELECT * FROM five"));
        JsonNode cut = query(capped, context().build(), Map.of("sql", "SELECT * FROM t"));

        assertThat(whole.get("rows")).hasSize(5);
        assertThat(whole.get("truncated").asBoolean()).isFalse();
        assertThat(cut.get("rows")).hasSize(5);
        assertThat(cut.get("truncated").asBoolean()).isTrue();
        assertThat(cut.get("note").asText()).contains("cap of 5");
    }

    @Test
    void staysValidJsonWithinEachSizeCap() {
        Map<String, Object> input = Map.of("sql", ENDLESS + "SELECT i, '" + "🚨\"".repeat(300) + "' AS body FROM n");

        JsonNode byChars = query(data, context().maxResultSize(1_500).build(), input);
        JsonNode byBytes = query(builder().maxBytes(3_000).build(), context().build(), input);

        assertThat(Json.write(byChars).length()).isLessThanOrEqualTo(1_500);
        assertThat(Json.write(byBytes).getBytes(UTF_8).length).isLessThanOrEqualTo(3_000);
        assertThat(List.of(byChars, byBytes)).allSatisfy(result -> {
            assertThat(result.get("truncated").asBoolean()).isTrue();
            assertThat(result.get("shortened_values").asInt())
                    .isPositive()
                    .isEqualTo(result.get("rows").size());
        });
    }

    @Test
    void aBacklogLargerThanTheCapDrains() {
        SqlData capped = builder().maxRows(150).build();
        FakeToolContext context = context().build();
        Map<String, Object> input = Map.of(
                "sql", ENDLESS + "SELECT i FROM n LIMIT 450", "skipTagged", Map.of("column", "I", "tag", "stale"));
        List<Boolean> truncated = new ArrayList<>();

        for (int run = 0; run < 3; run++) {
            JsonNode result = query(capped, context, input);
            assertThat(result.path("skipped_tagged").asInt()).isEqualTo(run * 150);
            result.get("rows").forEach(row -> context.alerts().alert(Subjects.of(row.get("i")), "stale", "Stale", ""));
            truncated.add(result.get("truncated").asBoolean());
        }

        assertThat(context.raised()).hasSize(450);
        assertThat(truncated).containsExactly(true, true, false);
    }

    @Test
    void skipTaggedNamesAWrongColumnOrTagEvenWithNoRows() {
        String none = "SELECT id FROM t WHERE id < 0";

        assertThat(call(
                        data,
                        context().build(),
                        Map.of("sql", none, "skipTagged", Map.of("column", "ticket", "tag", "a"))))
                .isEqualTo(ToolResult.error("skipTagged.column: must be one of the result's columns: id"));
        assertThat(call(
                                data,
                                context().build(),
                                Map.of("sql", none, "skipTagged", Map.of("column", "id", "tag", "other/a")))
                        .content())
                .startsWith("tag:");
    }

    @Test
    void theSubjectMatchesIntegerAndTextIdsAndIsNeverSql() {
        assertThat(ids("{{subject id}} AND {{ subject t.id }}", "2")).containsExactly(2);
        assertThat(ids("{{subject id + 0}}", "2")).containsExactly(2);
        assertThat(ids("{{subject code || ''}}", "4")).containsExactly(4);
        assertThat(ids("{{subject code}}", "02")).containsExactly(2);
        assertThat(ids("{{subject code}}", "2")).isEmpty();
        assertThat(ids("{{subject 'case:' || code}}", "case:INC-3")).containsExactly(3);
        assertThat(ids("{{subject code}}", "x' OR '1'='1")).isEmpty();
        assertThat(ids("{{subject id}} AND tenant = :tenant AND opened < :now", null))
                .containsExactly(1, 2, 3, 4, 5);
    }

    @Test
    void theSubjectIsAlsoAValue() {
        assertThat(ids("id < (SELECT id FROM t WHERE id = :subject)", "3")).containsExactly(1, 2);
        assertThat(ids("id > :subject", "3")).containsExactly(4, 5, 6);
        assertThat(ids("id + 0 = :subject", "2")).containsExactly(2);
        assertThat(ids("code || '' = :SUBJECT AND id > 0", "4")).containsExactly(4);
        assertThat(ids("code = :subject || '-3'", "INC")).containsExactly(3);
        assertThat(ids("code = :subject", "2")).isEmpty();
        assertThat(ids("code = :subject", "x' OR '1'='1")).isEmpty();
        assertThatThrownBy(() -> ids("id = :subject", null)).hasMessageContaining("uses :subject on a scan");
    }

    @Test
    void aModelsQuerySeesTheRunsPlaceholders() {
        String sql =
                "SELECT id FROM t WHERE {{subject id}} AND tenant = :tenant AND opened < {{business_days_ago 1}} AND opened < :now";

        assertThat(query(data, context().subject(3).build(), Map.of("sql", sql)).get("rows"))
                .hasToString("[{\"id\":3}]");
    }

    @Test
    void timesAreReckonedAlikeOnEveryDatabase() {
        assertThat(ids("opened <= {{days_ago 3}} OR opened BETWEEN {{hours_ago 2}} AND {{minutes_ago 60}}", null))
                .containsExactly(1, 2, 5);
        assertThat(ids("{{epoch :now}} - {{epoch opened}} = 3600 AND {{epoch {{hours_ago 1}}}} = 1773662400", null))
                .containsExactly(5);
    }

    @Test
    void businessDaysAgoMindsTheWeekend() {
        assertThat(ids("opened < {{business_days_ago 1}}", null)).containsExactly(1, 2, 3, 4);
        assertThat(ids("opened < {{business_days_ago 2}}", null)).containsExactly(1);
        assertThat(ids("opened < {{business_days_ago 3}}", null)).isEmpty();
    }

    @Test
    void aWatchStreamsPastTheRowCapUntilTheReceiverStopsIt() {
        AtomicInteger seen = new AtomicInteger();

        data.stream(
                WatchRequest.of(ENDLESS + "SELECT i FROM n", "acme", MONDAY), unused -> seen.incrementAndGet() < 5_000);

        assertThat(seen).hasValue(5_000);
    }

    @Test
    void keepsEveryValueOfARow() {
        assertThat(rows(
                                "SELECT id, id, 9007199254740993 AS big, 1.5 AS half, NULL AS nothing_here FROM t WHERE id = 1",
                                null)
                        .get(0))
                .hasToString("{\"id\":1,\"id_2\":1,\"big\":9007199254740993,\"half\":1.5,\"nothing_here\":null}");
    }

    @Test
    void stopsAnEndlessQueryAndLeavesTheConnectionAsItWas() throws SQLException {
        SqlData hasty = builder()
                .timeLimit(Duration.ofMillis(100))
                .watchTimeLimit(Duration.ofMillis(150))
                .build();

        assertThat(error(hasty, ENDLESS + "SELECT count(*) FROM n")).contains("time limit of 100 ms");
        assertThatThrownBy(() ->
                        hasty.stream(WatchRequest.of(ENDLESS + "SELECT i FROM n", "acme", MONDAY), unused -> true))
                .isInstanceOfSatisfying(
                        PassingFault.class,
                        fault -> assertThat(fault.isTooSlow()).isTrue())
                .hasMessageContaining("time limit of 150 ms");

        execute(pool, "CREATE TABLE afterwards AS " + ENDLESS + "SELECT i FROM n LIMIT 20000");
    }

    @Test
    void boundsTheQueriesThatRunAtOnceAndFreesATurnWhenAReceiverThrows() {
        SqlData single = SqlData.readOnly(database)
                .allow("t")
                .maxConcurrentQueries(1)
                .timeLimit(Duration.ofMillis(20))
                .build();
        WatchRequest request = WatchRequest.of("SELECT id FROM t", "acme", MONDAY);

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> single.stream(request, unused -> {
                        throw new IllegalStateException(error(single, "SELECT 1"));
                    }))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("too many others");
        }
    }

    @Test
    void theSchemaHasTheAllowedViewsAndTheHostsWords() {
        Tool schema = builder()
                .allow("missing")
                .describe("five", "Open tickets.")
                .describe("five", "S", "The status.")
                .build()
                .tools()
                .get(1);

        JsonNode views =
                Json.parse(context().build().call(schema, "{}").content()).get("views");

        assertThat(views).extracting(view -> view.get("name").asText()).containsExactly("t", "five", "missing");
        assertThat(views.get(1).toString())
                .isEqualToIgnoringCase(
                        "{\"name\":\"five\",\"description\":\"Open tickets.\",\"columns\":[{\"name\":\"id\",\"type\":\"integer\"},"
                                + "{\"name\":\"s\",\"type\":\"text\",\"description\":\"The status.\"}]}");
        assertThat(views.get(2).has("error")).isTrue();
        assertThat(context().build().call(schema, "{\"view\": \"secret\"}").error())
                .isTrue();
        assertThat(context().maxResultSize(300).build().call(schema, "{}").content())
                .contains("one view at a time");
    }

    @Test
    void aPoolThatWrapsTheDriversErrorDoesNotHideIt() throws SQLException {
        try (BasicDataSource caching = new BasicDataSource() {
            @Override
            protected ConnectionFactory createConnectionFactory() {
                return database::getConnection;
            }
        }) {
            caching.setPoolPreparedStatements(true);

            assertThat(error(SqlData.readOnly(caching).allow("t").build(), "SELECT idd FROM t"))
                    .contains("idd")
                    .isEqualTo(error(data, "SELECT idd FROM t"));
        }
    }

    @Test
    void anOutageIsNotBlamedOnTheQuery() {
        HikariDataSource closing = poolOfOne(database);
        SqlData gone = SqlData.readOnly(closing).allow("t").build();
        closing.close();

        assertThat(error(gone, "SELECT 1")).contains("not at fault").doesNotContain("Hikari");
    }

    @Test
    void refusesBadSettingsByName() {
        assertThatThrownBy(() -> SqlData.readOnly(pool).build()).hasMessageStartingWith("allow:");
        assertThatThrownBy(() -> builder().allow("t; DROP TABLE t").build()).hasMessageContaining("is not a name");
        assertThatThrownBy(() -> builder().describe("secret", "Words.").build()).hasMessageStartingWith("describe:");
        assertThatThrownBy(() -> builder().maxRows(0)).hasMessageStartingWith("maxRows:");
        assertThatThrownBy(() -> builder().timeLimit(Duration.ZERO)).hasMessageStartingWith("timeLimit:");
    }

    @Test
    void aRowThatIsTooLargeIsNamedAndTheOthersComeOnceInOrder() throws SQLException {
        String huge = timestampType().equals("text") ? "hex(zeroblob(600000))" : "repeat('x', 1200000)";
        execute(
                pool,
                "CREATE TABLE logs AS " + ENDLESS + "SELECT i AS id, CASE WHEN i IN (70, 90) THEN " + huge
                        + " ELSE 'x' END AS body FROM n LIMIT 100");
        SqlData logs = builder().allow("logs").build();

        for (String ending : List.of("", "AND body LIKE '%' ORDER BY id DESC")) {
            List<ObjectNode> rows = new ArrayList<>();
            String sql = "SELECT body, id AS subject FROM logs WHERE :tenant = 'acme' " + ending;
            logs.stream(WatchRequest.of(sql, "acme", MONDAY), rows::add);

            assertThat(rows)
                    .extracting(row -> row.get("subject").asInt())
                    .hasSize(100)
                    .doesNotHaveDuplicates()
                    .isSortedAccordingTo(ending.isEmpty() ? Comparator.naturalOrder() : Comparator.reverseOrder());
            assertThat(rows)
                    .filteredOn(row -> UnreadableRow.problemOf(row).isPresent())
                    .extracting(row -> row.get("subject").asInt())
                    .containsExactlyInAnyOrder(70, 90);
            assertThat(rows)
                    .filteredOn(row -> row.path("body").asText().equals("x"))
                    .hasSize(98);
        }
    }

    @Test
    void anOutagePassesAndARefusedLoginDoesNot() {
        AtomicReference<String> state = new AtomicReference<>();
        SqlData flaky = SqlData.readOnly(beforeConnecting(() -> {
                    if (state.get() != null) {
                        throw new SQLException("at db.internal", state.get());
                    }
                }))
                .allow("t")
                .build();
        WatchRequest request = WatchRequest.of("SELECT id FROM t", "acme", MONDAY);

        state.set("08001");
        assertThatThrownBy(() -> flaky.stream(request, unused -> true))
                .isInstanceOfSatisfying(
                        PassingFault.class,
                        fault -> assertThat(fault.isTooSlow()).isFalse())
                .hasMessageNotContaining("db.internal");
        assertThatThrownBy(() -> flaky.tools()
                        .get(0)
                        .call(Json.object().put("sql", "SELECT 1"), context().build()))
                .isInstanceOf(PassingFault.class);
        assertThatThrownBy(
                        () -> flaky.tools().get(1).call(Json.object(), context().build()))
                .isInstanceOf(PassingFault.class);

        state.set("28P01");
        assertThatThrownBy(() -> flaky.stream(request, unused -> true)).isExactlyInstanceOf(WatchpostException.class);
    }

    private DataSource beforeConnecting(Executable fault) {
        return (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (unused, method, arguments) -> {
                    fault.execute();
                    return method.invoke(pool, arguments);
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"current", "unbounded", "ties", "enum", "real"})
    void aKeywordOfTheParserAloneServesAsAName(String name) {
        String sql = "WITH W AS (SELECT id AS W FROM t) SELECT W.W FROM W WHERE W = 2".replaceAll("\\bW\\b", name);

        assertThat(rows(sql, null)).map(row -> row.get(name).asInt()).containsExactly(2);
        assertThat(error(data, "SELECT * FROM " + name)).contains("allowed views");
    }

    @Test
    void aWindowMayBuildOnAnother() {
        String sql = "SELECT sum(id) OVER b AS total FROM five"
                + " WINDOW a AS (PARTITION BY s), b AS (a ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)";

        assertThat(rows(sql, null)).map(row -> row.get("total").asInt()).containsExactly(1, 3, 6, 10, 15);
    }

    @Test
    void curlyQuotesAreNamed() {
        assertThat(error(data, "SELECT id FROM t WHERE s = ‘open’")).contains("curly quote at: ‘open’");
    }
}
