package dev.watchpost.demo;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.llm.AnthropicModel;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.MemoryTools;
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
    public static void run(DataSource tickets, String modelKey, String modelName, String slackToken) {
        // quickstart:start
        try (var runtime = AgentRuntime.builder()
                .store(JdbcStore.sqlite(Path.of("watchpost.db"))) // or JdbcStore.of(dataSource)
                .model(AnthropicModel.builder()
                        .apiKey(modelKey)
                        .model(modelName)
                        .build())
                .notifier(SlackNotifier.builder().token(slackToken).build())
                .data(SqlData.readOnly(tickets).allow("q_conversations").build())
                .tools(AlertTools.create(), MemoryTools.create())
                .agents(AgentFiles.load(Path.of("agents")))
                .build()) {
            runtime.start();
            runtime.publish(Event.of("ticket_updated", Map.of("ticket", Map.of("id", 42))));
            runtime.awaitIdle(Duration.ofMinutes(5));
        }
        // quickstart:end
    }
}
