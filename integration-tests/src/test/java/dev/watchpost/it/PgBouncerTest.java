package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.doctor.Diagnosis;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testsupport.Postgres;
import dev.watchpost.tools.SqlData;
import dev.watchpost.trigger.Event;
import dev.watchpost.watch.WatchRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/** The real PgBouncer in transaction mode, with the driver's defaults, in front of the store and of the tickets. */
@Tag("slow")
class PgBouncerTest {
    private static final Path PGBOUNCER = Path.of("/usr/sbin/pgbouncer");
    private static final int TICKETS = 20;

    private final PGSimpleDataSource database = Postgres.newDatabase();
    private Process pooler;
    private int port;

    @BeforeEach
    void startPooler(@TempDir Path folder) throws IOException, SQLException {
        assumeTrue(Files.isExecutable(PGBOUNCER) || "true".equals(System.getenv("CI")), "needs " + PGBOUNCER);
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE tickets AS SELECT generate_series(1, 200) AS id");
        }
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String password = Objects.toString(database.getPassword(), "");
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                desk = host=%s port=%d dbname=%s user=%s %s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                default_pool_size = 4
                server_round_robin = 1
                ignore_startup_parameters = extra_float_digits
                %s
                """.formatted(
                        database.getServerNames()[0],
                        database.getPortNumbers()[0],
                        database.getDatabaseName(),
                        database.getUser(),
                        password.isEmpty() ? "" : "password=" + password,
                        port,
                        System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
        pooler = new ProcessBuilder(PGBOUNCER.toString(), settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    @AfterEach
    void stopPooler() {
        if (pooler != null) {
            pooler.destroyForcibly();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyEventAlertsAndNothingIsPreparedOnTheServer(boolean autoCommit) throws SQLException {
        RecordingNotifier notifier = new RecordingNotifier();
        try (HikariDataSource pool = pool(autoCommit)) {
            SqlData data = SqlData.readOnly(pool).allow("tickets").build();
            try (AgentRuntime runtime = AgentRuntime.builder()
                    .store(JdbcStore.of(pool))
                    .data(data)
                    .notifier(notifier)
                    .agents(AgentFiles.parse("watcher.md", """
                            ---
                            model: none
                            channel: alerts
                            triggers: {event: changed, subject: id}
                            watch:
                              tag: seen
                              title: Seen
                              sql: SELECT id AS subject FROM tickets WHERE {{subject id}}
                            ---
                            """))
                    .build()) {
                runtime.start();
                for (int id = 1; id <= TICKETS; id++) {
                    runtime.publish(Event.of("changed", Map.of("id", id)));
                    data.check("SELECT abs(id) FROM tickets");
                }
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> notifier.posted().size() == TICKETS);
            }
            List<ObjectNode> rows = new ArrayList<>();
            data.stream(WatchRequest.of("SELECT id FROM tickets", "default", Instant.EPOCH), rows::add);
            assertThat(rows).hasSize(200);

            for (int i = 0; i < 8; i++) {
                assertNothingPreparedAndNothingChanged(pool);
            }
        }
    }

    @Test
    void theDoctorSeesThePoolerAndThePoolBeforeIt() {
        try (HikariDataSource pool = pool(true)) {
            List<Diagnosis> found = AgentRuntime.builder()
                    .store(JdbcStore.of(pool))
                    .data("desk", SqlData.readOnly(pool).allow("tickets").build())
                    .doctor()
                    .run();

            assertThat(found.toString())
                    .contains("store: a pooler stands", "store: the pool has 10", "data desk: a pooler stands")
                    .doesNotContain("FAILED");
        }
    }

    private static void assertNothingPreparedAndNothingChanged(HikariDataSource pool) throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(true);
            try (ResultSet prepared = statement.executeQuery("SELECT statement FROM pg_prepared_statements")) {
                assertThat(prepared.next() ? prepared.getString(1) : "none").isEqualTo("none");
            }
            assertThat(connection.unwrap(PGConnection.class).getPrepareThreshold())
                    .isEqualTo(5);
        }
    }

    private HikariDataSource pool(boolean autoCommit) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl("jdbc:postgresql://127.0.0.1:" + port + "/desk?user=anyone");
        config.setAutoCommit(autoCommit);
        config.setInitializationFailTimeout(10_000);
        return new HikariDataSource(config);
    }
}
