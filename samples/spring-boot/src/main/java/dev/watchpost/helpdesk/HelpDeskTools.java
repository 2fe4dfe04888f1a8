package dev.watchpost.helpdesk;

import dev.watchpost.tool.Tool;
import java.util.stream.Collectors;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Every {@link Tool} bean reaches the runtime. An agent can call those that it lists. */
@Configuration(proxyBeanMethods = false)
class HelpDeskTools {
    record OfTicket(long ticketId) {}

    @Bean
    Tool customerHistory(TicketService tickets) {
        return Tool.of(
                        "customer_history",
                        "Lists the titles of a customer's tickets up to this one, a line each.",
                        OfTicket.class,
                        (input, context) -> tickets.history(input.ticketId()).stream()
                                .map(title -> title.replaceAll("\\R", " "))
                                .collect(Collectors.joining("\n")))
                .withEffect(Tool.Effect.NONE);
    }
}
