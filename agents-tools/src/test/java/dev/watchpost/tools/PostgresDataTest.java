package dev.watchpost.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.testsupport.Postgres;
import dev.watchpost.tools.internal.sql.PostgresSandbox;
import dev.watchpost.watch.WatchRequest;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

class PostgresDataTest extends SqlDataContract {
    @Override
    DataSource newDatabase(Path folder) {
        return Postgres.newDatabase();
    }

    @Override
    String timestampType() {
        return "timestamp";
    }

    @BeforeAll
    void createFunctions() throws SQLException {
        execute(
                pool,
                "CREATE FUNCTION peek(t) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT word FROM secret'",
                "CREATE FUNCTION wipe() RETURNS text LANGUAGE sql AS 'DELETE FROM secret RETURNING word'",
                "CREATE EXTENSION citext");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id::text, :now::date, :now - interval '3 days', extract(epoch FROM :now - opened)::double precision, opened AT TIME ZONE 'UTC' FROM t",
                "SELECT date_trunc('day', now()), to_char(opened, 'HH24:MI'), age(opened), concat(s, 1), length(s), pg_catalog.lower(s), opened::timestamp with time zone FROM t",
                "SELECT E'it\\'s; FROM secret', $$ ' ; :x ? $$, $a$ $$ FROM secret $a$ /* /* ' */ FROM secret */",
                "SELECT '{\"a\":1}'::jsonb ? 'a', '{\"a\":1}'::jsonb ->> 'a', s ~* 'O', (ARRAY[1, 2])[1:id], id = ANY (ARRAY[1]) FROM t",
                "SELECT DISTINCT ON (s) s, g FROM t CROSS JOIN LATERAL generate_series(1, id) g WHERE s ILIKE 'O%' ORDER BY s",
                "SELECT max(s), string_agg(s, ',' ORDER BY id), json_agg(json_build_object('a', id)), percentile_cont(0.5) WITHIN GROUP (ORDER BY id) FROM t",
                "SELECT substring(s FROM 1 FOR 2), position('p' IN s), trim(BOTH 'o' FROM s), make_interval(days => 3), :tenant FROM t",
                "SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY id) FILTER (WHERE id > 1 AND s IN (SELECT s FROM t)), mode() WITHIN GROUP (ORDER BY s) FILTER (WHERE true) FROM t",
                "SELECT make_interval(days := 3), make_interval(days:=3, hours:=-1), substring(s FOR 2), opened::timestamp(0) without time zone FROM t",
                "SELECT id AS from, s AS window FROM t TABLESAMPLE BERNOULLI (100) WHERE EXISTS (SELECT FROM five)",
                "SELECT id FROM t ORDER BY id FETCH FIRST 2 ROWS WITH TIES",
                "SELECT 1::double precision, CAST(1 AS numeric), numeric '1', x.a FROM jsonb_to_record('{}') AS x(a int, b real)",
                "SELECT x.name, x.version, x.date, x.result, x.system, true IS NOT UNKNOWN FROM (SELECT 0 AS system, 1 AS name, 2 AS version, 3 AS date, 4 AS result) x"
            })
    void runsItsOwnDialect(String sql) {
        assertThat(rows(sql, null)).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT set_config('app.tenant', 'globex', true)                    | function set_config
            SELECT pg_catalog . "set_config" /**/ ('role', 'none', true)       | function set_config
            SELECT U&"set\\005fconfig"('role', 'none', true)                    | cannot be read
            SELECT pg_read_file('PG_VERSION')                                  | function pg_read_file
            SELECT f.pg_read_file FROM lower('PG_VERSION') f                   | function pg_read_file
            SELECT * FROM pg_ls_dir('.')                                       | function pg_ls_dir
            SELECT pg_advisory_lock(1)                                         | function pg_advisory_lock
            SELECT * FROM t FOR KEY SHARE                                      | may not lock
            SELECT query_to_xml('SELECT * FROM secret', true, true, '')        | function query_to_xml
            SELECT table_to_xml('secret', true, true, '')                      | function table_to_xml
            SELECT current_setting('data_directory')                           | function current_setting
            SELECT peek(t) FROM t                                              | function peek
            SELECT public.peek(t) FROM t                                       | function public.peek
            SELECT wipe {{subject 1}}                                          | function wipe
            SELECT t.peek FROM t                                               | function peek
            SELECT * FROM pg_catalog.pg_authid                                 | allowed views
            SELECT * FROM "T"                                                  | allowed views
            SELECT * FROM public.t                                             | to read t, write just that, without a schema
            SELECT mode() WITHIN GROUP (ORDER BY 1) FILTER (WHERE EXISTS (SELECT FROM secret)) | allowed views
            SELECT substring('a' FOR (SELECT 1 FROM secret))                   | allowed views
            SELECT make_interval(days := (SELECT 1 FROM secret))               | allowed views
            SELECT 1 AS from FROM secret                                       | allowed views
            SELECT * FROM ONLY secret                                          | allowed views
            SELECT ARRAY(SELECT word FROM secret)                              | allowed views
            SELECT * FROM t, LATERAL (SELECT * FROM secret) x                  | allowed views
            SELECT * FROM unnest(ARRAY(SELECT word FROM secret))               | allowed views
            SELECT E'\\'', word FROM secret --'                                 | allowed views
            WITH secret AS (SELECT * FROM secret) SELECT * FROM secret         | allowed views
            WITH a AS (SELECT * FROM secret), secret AS (SELECT 1) SELECT * FROM a | allowed views
            WITH "Secret" AS (SELECT 1) SELECT * FROM Secret                   | allowed views
            (WITH secret AS (SELECT 'a') SELECT * FROM secret) UNION SELECT * FROM secret | allowed views
            SELECT repeat('x', 2000000) AS result                              | more than 1000000 bytes
            """)
    void refusesItsOwnWaysOut(String sql, String explanation) {
        assertThat(error(data, sql)).contains(explanation);
    }

    @Test
    void aFunctionThatTheHostAllowsRunsButStillCannotWrite() {
        SqlData trusting = builder().allowFunctions("peek", "wipe").build();

        assertThat(error(trusting, "SELECT wipe()")).contains("read-only transaction");
        assertThat(query(trusting, context().build(), Map.of("sql", "SELECT peek(t) FROM t"))
                        .at("/rows/0/peek")
                        .asText())
                .isEqualTo("swordfish");
        assertThatThrownBy(() -> data.check("SELECT wipe()")).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void writesItsTypesPlainly() {
        String sql =
                "SELECT :now AS at, opened, true AS yes, 1.50 AS exact, ARRAY[1, 2] AS list, 'NaN'::numeric AS nan FROM t WHERE id = 1";

        assertThat(rows(sql, null).get(0))
                .hasToString(
                        "{\"at\":\"2026-03-16T13:00:00Z\",\"opened\":\"2026-03-12 12:00:00\",\"yes\":true,\"exact\":1.50,\"list\":\"{1,2}\",\"nan\":\"NaN\"}");
    }

    @Test
    void tenantsWithTheSameIdsSeeOnlyTheirOwnRowsUnderRowLevelSecurity() throws SQLException {
        String role = "reader_" + UUID.randomUUID().toString().replace("-", "");
        PGSimpleDataSource source = Postgres.newDatabase();
        execute(
                source,
                "CREATE TABLE tickets (tenant text, id integer, title text)",
                "INSERT INTO tickets VALUES ('acme', 1, 'of acme'), ('globex', 1, 'of globex')",
                "ALTER TABLE tickets ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY own ON tickets USING (tenant = current_setting('app.tenant', true))",
                "CREATE ROLE " + role + " LOGIN PASSWORD 'made-up'",
                "GRANT SELECT ON tickets TO " + role);
        try (Connection owner = source.getConnection()) {
            assertThat(PostgresSandbox.roleCanWrite(owner)).isTrue();
        }
        source.setUser(role);
        source.setPassword("made-up");

        try (HikariDataSource readers = poolOfOne(source)) {
            SqlData tickets = SqlData.readOnly(readers)
                    .allow("tickets")
                    .bindTenant(PostgresDataTest::bindForWholeSession)
                    .build();
            for (String tenant : List.of("acme", "globex")) {
                JsonNode result = query(
                        tickets,
                        context().tenant(tenant).subject(1).build(),
                        Map.of("sql", "SELECT title FROM tickets WHERE {{subject id}}"));
                assertThat(result.get("rows")).hasToString("[{\"title\":\"of " + tenant + "\"}]");
            }
            assertThat(error(tickets, "SELECT title FROM set_config('app.tenant', 'globex', true), tickets"))
                    .contains("set_config");

            try (Connection connection = readers.getConnection();
                    Statement statement = connection.createStatement();
                    ResultSet state = statement.executeQuery(
                            "SELECT count(*), current_setting('statement_timeout') FROM tickets")) {
                assertThat(state.next()).isTrue();
                assertThat(List.of(state.getString(1), state.getString(2))).containsExactly("0", "0");
                assertThat(PostgresSandbox.roleCanWrite(connection)).isFalse();
            }
        }
    }

    @Test
    void noQueryRunsIfTheTenantCannotBeBound() {
        SqlData unbound = builder()
                .bindTenant((unusedConnection, unusedTenant) -> {
                    throw new SQLException("password swordfish", "42000");
                })
                .build();

        assertThat(error(unbound, "SELECT * FROM t"))
                .isEqualTo("The query did not run: the host could not bind the tenant.");
        assertThat(ids("id = 1", null)).containsExactly(1);
    }

    /** A careless binder, whose setting only the rollback undoes. */
    private static void bindForWholeSession(Connection connection, String tenant) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT set_config('app.tenant', ?, false)")) {
            statement.setString(1, tenant);
            statement.execute();
        }
    }

    @Test
    @Tag("slow")
    void aServerThatGoesSilentIsAnOutageAndKeepsNoOtherQueryOut() {
        AtomicBoolean silent = new AtomicBoolean(true);
        SqlData single = SqlData.readOnly(database)
                .allow("t")
                .maxConcurrentQueries(1)
                .watchTimeLimit(Duration.ofMillis(500))
                .bindTenant((connection, unusedTenant) -> {
                    try (Statement statement = connection.createStatement()) {
                        statement.execute("SET LOCAL statement_timeout = 0");
                        statement.execute("SELECT pg_sleep(" + (silent.getAndSet(false) ? 20 : 0) + ")");
                    }
                })
                .build();
        WatchRequest request = WatchRequest.of("SELECT id AS subject FROM t", "acme", MONDAY);
        List<ObjectNode> rows = new ArrayList<>();

        assertThatThrownBy(() -> single.stream(request, rows::add))
                .isInstanceOfSatisfying(
                        PassingFault.class,
                        fault -> assertThat(fault.isTooSlow()).isFalse());
        single.stream(request, rows::add);

        assertThat(rows).hasSize(6);
    }
}
