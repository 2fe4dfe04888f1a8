package dev.watchpost.helpdesk;

import dev.watchpost.AgentRuntime;
import dev.watchpost.trigger.Event;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Stores tickets. */
@Service
class TicketService {
    private final JdbcTemplate jdbc;
    private final AgentRuntime runtime;

    TicketService(JdbcTemplate jdbc, AgentRuntime runtime) {
        this.jdbc = jdbc;
        this.runtime = runtime;
    }

    /** Commits the ticket and its event together, or neither. Says whether the ticket is new. */
    @Transactional
    boolean open(Ticket ticket) {
        int added = jdbc.update(
                "INSERT INTO tickets (id, customer, title) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                ticket.id(),
                ticket.customer(),
                ticket.title());
        if (added == 1) {
            runtime.publish(Event.of("ticket_created", Map.of("ticket", Map.of("id", ticket.id()))));
        }
        return added == 1;
    }
}
