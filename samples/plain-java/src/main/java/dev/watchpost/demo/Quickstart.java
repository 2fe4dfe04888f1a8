package dev.watchpost.demo;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.alert.SendResult;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.tools.SqlData;
import dev.watchpost.trigger.Event;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import javax.sql.DataSource;

/** All that a host has to write. The README quotes the lines between the markers. */
public final class Quickstart {
    private Quickstart() {}

    /** Runs the agents in {@code ./agents} on a ticket database, tells them of one update, and lets them finish. */
    public static void run(DataSource tickets) {
        // quickstart:start
        try (var runtime = AgentRuntime.builder()
                .store(JdbcStore.sqlite(Path.of("watchpost.db"))) // or JdbcStore.of(dataSource)
                .data(SqlData.readOnly(tickets).allow("q_tickets").build())
                .agents(AgentFiles.load(Path.of("agents")))
                .notifier(alert -> {
                    System.out.println(alert.channel() + " " + alert.title()); // or use a SlackNotifier
                    return new SendResult.Sent(alert.id());
                })
                .build()) {
            runtime.start();
            runtime.publish(Event.of("ticket_updated", Map.of("ticket", Map.of("id", 42))));
            runtime.awaitIdle(Duration.ofMinutes(5));
        }
        // quickstart:end
    }
}
