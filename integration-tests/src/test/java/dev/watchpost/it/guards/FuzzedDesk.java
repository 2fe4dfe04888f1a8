package dev.watchpost.it.guards;

import dev.watchpost.AgentRuntime;
import dev.watchpost.TenantScope;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tools.SqlData;
import dev.watchpost.trigger.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.sqlite.SQLiteDataSource;

/** One runtime for all inputs, none of which sees what another has changed. It lasts as long as its JVM. */
final class FuzzedDesk {
    private static final String WATCHER = """
            ---
            channel: "#alerts"
            model: none
            alerts: {feedback: true}
            triggers: {event: ticket_updated, subject: id}
            watch: {tag: open, title: "{title}", sql: "SELECT id AS subject, title FROM tickets WHERE {{subject id}}"}
            ---
            """;

    private static final SimulatedClock CLOCK = SimulatedClock.at(Senders.NOW);
    private static final AtomicInteger TENANTS = new AtomicInteger();
    static final AgentRuntime RUNTIME = start();

    private static Tenant unchanged;

    private FuzzedDesk() {}

    /** A tenant whose agent {@code watcher} has alerted on ticket 7. */
    record Tenant(String name, TenantScope scope, String alertId) {
        /** The input, with the alert's id wherever it says {@code ALERT_ID}. */
        String fill(String input) {
            return input.replace("ALERT_ID", alertId);
        }
    }

    /** Lends a tenant to a test that says whether its input was taken. A refused one leaves the tenant for the next. */
    static synchronized boolean lend(Predicate<Tenant> takes) {
        Tenant tenant = unchanged == null ? newTenant() : unchanged;
        unchanged = null;
        boolean taken = takes.test(tenant);
        unchanged = taken ? null : tenant;
        return taken;
    }

    private static Tenant newTenant() {
        String name = "tenant-" + TENANTS.incrementAndGet();
        TenantScope scope = RUNTIME.tenant(name);
        scope.publish(Event.of("ticket_updated", Map.of("id", 7)));
        CLOCK.runDue();
        return new Tenant(
                name, scope, scope.alerts().list(Query.all()).items().get(0).id());
    }

    private static AgentRuntime start() {
        AgentRuntime runtime = AgentRuntime.builder()
                .store(JdbcStore.temporary())
                .clock(CLOCK)
                .notifier(new RecordingNotifier().pace(Duration.ZERO))
                .data(SqlData.readOnly(tickets()).allow("tickets").build())
                .agents(AgentFiles.parse("watcher.md", WATCHER))
                .build();
        runtime.start();
        Runtime.getRuntime().addShutdownHook(new Thread(runtime::close));
        return runtime;
    }

    private static SQLiteDataSource tickets() {
        try {
            Path file = Files.createTempFile("tickets", ".db");
            file.toFile().deleteOnExit();
            SQLiteDataSource tickets = new SQLiteDataSource();
            tickets.setUrl("jdbc:sqlite:" + file);
            try (Connection connection = tickets.getConnection();
                    Statement sql = connection.createStatement()) {
                sql.execute("CREATE TABLE tickets AS SELECT 7 AS id, 'Card declined' AS title, 1 AS updated_at");
            }
            return tickets;
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
