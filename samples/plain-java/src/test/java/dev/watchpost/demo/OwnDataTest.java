package dev.watchpost.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.testsupport.Postgres;
import dev.watchpost.tools.SqlData;
import dev.watchpost.watch.Similar;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.ds.PGSimpleDataSource;

/** The made-up bank's desk, copied to PostgreSQL. */
@Tag("slow")
class OwnDataTest {
    private static final List<String> VIEWS =
            List.of("q_conversations", "q_conversation_assignments", "q_conversation_parts", "q_conversation_tags");
    private static final List<Instant> TIMES =
            List.of(Instant.parse("2026-03-13T20:00:00Z"), Instant.parse("2026-03-27T20:00:00Z"));

    private static HelpDesk desk;
    private static PGSimpleDataSource postgres;

    @BeforeAll
    static void copyTheDesk() throws SQLException {
        desk = HelpDesk.create(Bundled.mapping().zone());
        try (TicketLog log = Bundled.log(Bundled.mapping())) {
            desk.load(log.events(TIMES.get(0)), () -> {});
        }
        postgres = Postgres.newDatabase();
        try (Connection connection = postgres.getConnection();
                Statement statement = connection.createStatement()) {
            for (String view : VIEWS) {
                List<ObjectNode> rows = rows(desk.data(), "SELECT * FROM " + view, Instant.EPOCH);
                String columns = rows.get(0).properties().stream()
                        .map(column -> column.getKey() + " " + typeOf(column))
                        .collect(Collectors.joining(", "));
                statement.execute("CREATE TABLE " + view + " (" + columns + ")");
                statement.execute(
                        "SET TIME ZONE 'UTC'; INSERT INTO %1$s SELECT * FROM json_populate_recordset(NULL::%1$s, $j$%2$s$j$)"
                                .formatted(view, rows));
            }
        }
    }

    @AfterAll
    static void closeDesk() {
        desk.close();
    }

    @Test
    void everyWatchQueryOfTheSamplesFindsTheSameRowsOnPostgres() {
        SqlData copy = SqlData.readOnly(postgres)
                .allow(VIEWS.toArray(String[]::new))
                .calendar(desk.calendar())
                .build();

        for (AgentDefinition agent : Bundled.agents()) {
            for (WatchQuery query : agent.watch()) {
                List<String> onSqlite = results(desk.data(), query);
                assertThat(results(copy, query))
                        .as(query.tag())
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(onSqlite);
            }
        }
    }

    @Test
    void soDoesEverySearchForSimilarTickets() {
        SqlData copy =
                SqlData.readOnly(postgres).allow(VIEWS.toArray(String[]::new)).build();
        List<Similar> searches = Bundled.agents().stream()
                .flatMap(agent -> agent.watch().stream())
                .flatMap(query -> query.similar().stream())
                .toList();

        assertThat(searches)
                .hasSize(3)
                .allSatisfy(search -> assertThat(candidates(copy, search))
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(candidates(desk.data(), search)));
    }

    private static List<ObjectNode> candidates(WatchSource data, Similar search) {
        List<ObjectNode> rows = new ArrayList<>();
        for (String ticket : List.of("106", "110")) {
            data.stream(WatchRequest.of(search.among(), "default", TIMES.get(0)).withSubject(ticket), rows::add);
        }
        return rows;
    }

    @Test
    void aScanOfOnesOwnDatabaseAlertsAsThatOfTheLogDoes() {
        String url = postgres.getUrl() + (postgres.getUrl().contains("?") ? "&" : "?") + "user=postgres";

        Invocation own = Invocation.of(
                        "scan", "--json", "--at", TIMES.get(0), "--data", url, "--allow", String.join(",", VIEWS))
                .succeeded();

        assertThat(own.alerts())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(Invocation.of("scan", "--json", "--at", TIMES.get(0))
                        .succeeded()
                        .alerts());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --allow t                                                     | --data: is needed with --allow
            --data jdbc:sqlite:x                                          | --allow: is needed with --data
            --allow t --data jdbc:sqlite:target/missing.db                | cannot connect
            --allow t --data postgres://127.0.0.1/desk                    | is not a URL such as
            --allow t --data jdbc:postgresql://127.0.0.1/d?password=sword | set WATCHPOST_DATA_PASSWORD
            --allow t --data jdbc:sqlite:x --tickets x.csv                | --tickets: cannot be combined
            """)
    void aMistakeIsNamed(String arguments, String message) {
        Invocation scan = Invocation.of((Object[]) ("scan " + arguments).split(" ", -1));

        assertThat(scan.status()).isEqualTo(2);
        assertThat(scan.err()).contains(message).doesNotContain("=sword");
    }

    private static String typeOf(Map.Entry<String, JsonNode> column) {
        return column.getKey().matches(".*_(at|since)")
                ? "timestamptz"
                : column.getValue().isNumber() ? "integer" : "text";
    }

    /** With times as SQLite writes them. */
    private static List<String> results(WatchSource data, WatchQuery query) {
        return TIMES.stream()
                .flatMap(now -> rows(data, query.sql(), now).stream())
                .map(row -> row.toString().replaceAll("(\\d)T(\\d\\d:\\d\\d:\\d\\d)Z", "$1 $2"))
                .toList();
    }

    private static List<ObjectNode> rows(WatchSource data, String sql, Instant now) {
        List<ObjectNode> rows = new ArrayList<>();
        data.stream(WatchRequest.of(sql, "default", now), rows::add);
        return rows;
    }
}
