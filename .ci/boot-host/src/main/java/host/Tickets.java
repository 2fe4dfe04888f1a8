package host;

import dev.watchpost.AgentRuntime;
import dev.watchpost.trigger.Event;
import jakarta.persistence.EntityManager;
import java.util.Map;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
class Tickets {
    private final EntityManager entities;
    private final AgentRuntime runtime;

    Tickets(EntityManager entities, AgentRuntime runtime) {
        this.entities = entities;
        this.runtime = runtime;
    }

    @Transactional
    void open(long id, Runnable restOfTheTransaction) {
        Ticket ticket = new Ticket();
        ticket.id = id;
        ticket.title = "Ticket " + id;
        entities.persist(ticket);
        runtime.publish(Event.of("ticket_created", Map.of("ticket", Map.of("id", id))));
        restOfTheTransaction.run();
    }
}
