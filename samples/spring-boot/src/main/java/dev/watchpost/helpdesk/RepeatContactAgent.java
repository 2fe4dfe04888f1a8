package dev.watchpost.helpdesk;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.trigger.Trigger;
import jakarta.inject.Named;
import java.util.Map;

/** An agent in Java, so that the sample runs without a model's key. */
@Named
class RepeatContactAgent implements Agent {
    private static final int THRESHOLD = 3;

    @Override
    public AgentDefinition definition() {
        return AgentDefinition.builder("repeat-contact")
                .name("Repeat contact")
                .description("Alerts from a customer's third ticket on.")
                .channel("#support")
                .triggers(Trigger.event("ticket_created").withSubject("ticket.id"))
                .tools("customer_history")
                .build();
    }

    @Override
    public String run(AgentContext context) {
        return context.subject().map(ticket -> check(ticket, context)).orElse("Give a ticket's id as the subject.");
    }

    private static String check(String ticket, AgentContext context) {
        ToolResult history = context.call("customer_history", Map.of("ticketId", Long.parseLong(ticket)));
        if (history.error()) {
            throw new IllegalStateException(history.content());
        }
        long count = history.content().lines().count();
        if (count >= THRESHOLD) {
            context.alerts()
                    .alert(ticket, "repeat-contact", "A customer has opened " + count + " tickets", history.content());
        }
        return "Tickets from this customer: " + count;
    }
}
