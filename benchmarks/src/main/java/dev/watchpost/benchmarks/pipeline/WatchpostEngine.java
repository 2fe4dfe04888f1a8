package dev.watchpost.benchmarks.pipeline;

import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.AgentRuntime;
import dev.watchpost.TenantScope;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.tools.SqlData;
import dev.watchpost.trigger.Event;
import java.nio.file.Path;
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
    static final String AGENT = """
            ---
            channel: "#alerts"
            model: none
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
        /** The same, where one event in a hundred alerts and one in ten is about a ticket that is tagged already. */
        ALERTS,
        /** Ten events a ticket, spread over two batches. */
        BURSTS
    }

    private final AgentRuntime runtime;
    private final Load load;
    private final List<String> tenants;

    /** With the store in the tickets' database. */
    WatchpostEngine(DataSource pool, Tally tally, Load load) {
        this(pool, JdbcStore.of(pool), tally, load);
    }

    /** With the store in a file, and the tickets in another. */
    static WatchpostEngine onSqlite(Path folder, Tally tally) {
        HikariDataSource tickets = new HikariDataSource();
        tickets.setJdbcUrl("jdbc:sqlite:" + folder.resolve("tickets.db"));
        return new WatchpostEngine(tickets, JdbcStore.sqlite(folder.resolve("state.db")), tally, Load.SINGLE);
    }

    private WatchpostEngine(DataSource pool, JdbcStore store, Tally tally, Load load) {
        this.load = load;
        tenants = IntStream.range(0, load == Load.TENANTS ? WORKERS : 1)
                .mapToObj(number -> "tenant" + number)
                .toList();
        createTickets(pool);
        runtime = AgentRuntime.builder()
                .store(store)
                .notifier(new RecordingNotifier())
                .data(SqlData.readOnly(pool).allow("q_tickets").build())
                .agents(AgentFiles.parse("watcher.md", AGENT.formatted(load == Load.BURSTS ? "100ms" : "0s")))
                .tenants(tenants)
                .listener(new Listener(tally))
                .build();
        runtime.start();
    }

    /** The tickets with a negative id are urgent. */
    static void createTickets(DataSource pool) {
        Jdbi.create(pool)
                .useHandle(handle -> handle.createScript("""
                CREATE TABLE tickets (id INTEGER PRIMARY KEY, title TEXT, priority TEXT);
                INSERT INTO tickets WITH RECURSIVE ids(n) AS (SELECT -%1$d / 10 UNION ALL SELECT n + 1 FROM ids WHERE n < %1$d)
                    SELECT n, 'Ticket ' || n, CASE WHEN n < 0 THEN 'urgent' ELSE 'normal' END FROM ids;
                CREATE VIEW q_tickets AS SELECT * FROM tickets;
                ANALYZE tickets""".formatted(TICKETS)).execute());
    }

    @Override
    public int batch() {
        return load == Load.BURSTS ? BURST_BATCH : 1;
    }

    @Override
    public void submit(int first) {
        TenantScope tenant = runtime.tenant(tenants.get(first % tenants.size()));
        if (load == Load.BURSTS) {
            tenant.publishAll(IntStream.range(first, first + BURST_BATCH)
                    .mapToObj(item -> event(item, ticketInBurst(item)))
                    .toList());
        } else {
            tenant.publish(event(first, load == Load.ALERTS ? ticketAmongAlerts(first) : first));
        }
    }

    /** Of each hundred items the first is about a new urgent ticket, and ten about urgent ones from 2,000 items and more ago. */
    private static int ticketAmongAlerts(int item) {
        int newest = item / 100 + 1;
        if (item % 100 == 0) {
            return -newest;
        }
        int earlier = newest - 20 - item % 100 / 10 - newest % 4 * 10;
        return item % 10 == 5 && earlier > 0 ? -earlier : item;
    }

    private static int ticketInBurst(int item) {
        int together = 2 * BURST_BATCH / EVENTS_A_TICKET;
        return item / (2 * BURST_BATCH) * together + item % together;
    }

    static Event event(int item, int ticket) {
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
            boolean urgent = run.subject().orElseThrow().startsWith("-");
            if (!run.reason().equals(Optional.of(RunReason.NOTHING_NEW))
                    && !(urgent && run.status() == RunStatus.SUCCEEDED)) {
                tally.fault("a run ended as " + run.reason() + ": " + run.detail());
            }
            tally.finished(run.input().path("event_count").asInt(1));
        }
    }
}
