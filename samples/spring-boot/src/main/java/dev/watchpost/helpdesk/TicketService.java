package dev.watchpost.helpdesk;

import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.trigger.Event;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;

/** Stores tickets. */
@Named
class TicketService {
    private final JdbcTemplate jdbc;
    private final JdbcStore store;

    @Inject
    TicketService(JdbcTemplate jdbc, JdbcStore store) {
        this.jdbc = jdbc;
        this.store = store;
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
            Event event = Event.of("ticket_created", Map.of("ticket", Map.of("id", ticket.id())));
            jdbc.execute((ConnectionCallback<String>) transaction -> store.publish(transaction, event));
        }
        return added == 1;
    }

    /** The titles of the tickets that this one's customer had opened up to it, its own last. */
    List<String> history(long ticketId) {
        return jdbc.query(
                "SELECT title FROM tickets WHERE id <= ? AND customer = (SELECT customer FROM tickets WHERE id = ?) ORDER BY id",
                (row, number) -> row.getString("title"),
                ticketId,
                ticketId);
    }
}
