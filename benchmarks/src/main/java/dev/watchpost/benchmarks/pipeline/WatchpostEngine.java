package dev.watchpost.benchmarks.pipeline;

import dev.watchpost.AgentRuntime;
import dev.watchpost.TenantScope;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.tools.SqlData;
import dev.watchpost.trigger.Event;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;

/** An event wakes an agent, whose watch query looks the ticket up in the same database and finds nothing wrong. */
final class WatchpostEngine implements Engine {
    private static final int TICKETS = 100_000;
    private static final int BURST_BATCH = 100;
    private static final int EVENTS_A_TICKET = 10;
    private static final String AGENT = """
            ---
            channel: "#alerts"
            model: none
            limits: {concurrent_runs: %d}
            triggers:
              - event: ticket_updated
                subject: ticket.id
                where: {ticket.status: open}
                debounce: %s
            watch:
              - tag: urgent
                title: "Urgent: {title}"
                sql: SELECT id AS subject, title FROM q_tickets t WHERE {{subject t.id}} AND priority = 'urgent'
            ---
            """;

    enum Load {
        /** One event a ticket, each published by itself. */
        SINGLE,
        /** The same over as many tenants as there are workers, which then seldom wait for a tenant's lock. */
        TENANTS,
        /** Ten events a ticket, spread over two batches. */
        BURSTS
    }

    private final AgentRuntime runtime;
    private final boolean bursts;
    private final List<String> tenants;

    WatchpostEngine(DataSource pool, Tally tally, Load load) {
        bursts = load == Load.BURSTS;
        tenants = IntStream.range(0, load == Load.TENANTS ? WORKERS : 1)
                .mapToObj(number -> "tenant" + number)
                .toList();
        Jdbi.create(pool)
                .useHandle(handle -> handle.createScript("""
                CREATE TABLE tickets (id INTEGER PRIMARY KEY, title TEXT, priority TEXT);
                INSERT INTO tickets SELECT n, 'Ticket ' || n, 'normal' FROM generate_series(0, %d) n;
                CREATE VIEW q_tickets AS SELECT * FROM tickets;
                ANALYZE tickets""".formatted(TICKETS)).execute());
        runtime = AgentRuntime.builder()
                .store(JdbcStore.of(pool))
                .notifier(new RecordingNotifier())
                .data(SqlData.readOnly(pool).allow("q_tickets").build())
                .agents(AgentFiles.parse("watcher.md", AGENT.formatted(WORKERS, bursts ? "100ms" : "0s")))
                .tenants(tenants)
                .workers(WORKERS)
                .concurrentRunsPerTenant(WORKERS)
                .listener(new Listener(tally))
                .build();
        runtime.start();
    }

    @Override
    public int batch() {
        return bursts ? BURST_BATCH : 1;
    }

    @Override
    public void submit(int first) {
        TenantScope tenant = runtime.tenant(tenants.get(first % tenants.size()));
        if (bursts) {
            tenant.publishAll(IntStream.range(first, first + BURST_BATCH)
                    .mapToObj(item -> event(item, ticketInBurst(item)))
                    .toList());
        } else {
            tenant.publish(event(first, first));
        }
    }

    private static int ticketInBurst(int item) {
        int together = 2 * BURST_BATCH / EVENTS_A_TICKET;
        return item / (2 * BURST_BATCH) * together + item % together;
    }

    private static Event event(int item, int ticket) {
        return Event.of(
                        "ticket_updated",
                        Map.of("item", item, "ticket", Map.of("id", ticket % TICKETS, "status", "open")))
                .withId("delivery-" + item);
    }

    @Override
    public void close() {
        runtime.close();
    }

    private record Listener(Tally tally) implements RunListener {
        @Override
        public void runStarted(Run run) {
            tally.started(run.input().at("/trigger_event/payload/item").asInt());
        }

        @Override
        public void runFinished(Run run) {
            if (!run.reason().equals(Optional.of(RunReason.NOTHING_NEW))) {
                tally.fault("a run ended as " + run.reason() + ": " + run.detail());
            }
            tally.finished(run.input().path("event_count").asInt(1));
        }
    }
}
