package dev.watchpost.benchmarks.plans;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.benchmarks.Checks;
import dev.watchpost.internal.Json;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.spend.Price;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.trigger.Event;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.sql.DataSource;

/** A runtime, and events that between them take every turn of the way from {@code publish} to an alert. */
final class Traffic implements AutoCloseable {
    static final String AGENT = "watcher";

    private static final String DEFINITION = """
            ---
            channel: "#alerts"
            limits: {alerts_per_hour: 100}
            budget: {per_run: 1, per_month: 100, total: 1000}
            triggers:
              - {event: ticket_updated, subject: id, debounce: 10s, cooldown: 1m, expect_every: 1d}
              - {cron: "0 9 * * *", zone: UTC}
            tools: [alert_conversation]
            watch:
              - {tag: urgent, sql: "SELECT id AS subject FROM q_tickets t WHERE {{subject t.id}}"}
            ---
            Alert on what is urgent.
            """;

    private final SimulatedClock clock = SimulatedClock.at(Instant.parse("2026-03-02T08:00:00Z"));
    private final RecordingNotifier notifier = new RecordingNotifier();
    final AgentRuntime runtime;

    Traffic(DataSource database) {
        runtime = AgentRuntime.builder()
                .store(JdbcStore.of(database))
                .clock(clock)
                .notifier(notifier)
                .model(ScriptedModel.reacting(Traffic::judge).named("scripted"))
                .price("scripted", Price.perMillion("1", "1"))
                .data(new Tickets())
                .tools(AlertTools.create())
                .retention(Duration.ofDays(1))
                .historyRetention(Duration.ofDays(1))
                .agents(AgentFiles.parse(AGENT + ".md", DEFINITION))
                .build();
        runtime.start();
    }

    /** One ticket is alerted on, one is declined and one has nothing wrong. Each is then updated again, twice. */
    void play(String round) {
        int posted = notifier.posted().size();
        for (Duration wait : List.of(Duration.ofSeconds(30), Duration.ofMinutes(5), Duration.ofHours(1))) {
            for (String kind : List.of("urgent", "doubtful", "fine")) {
                Event event = Event.of("ticket_updated", Map.of("id", kind + round));
                Event delivery = event.withId(kind + round + wait);
                runtime.publishAll(List.of(delivery, delivery));
                runtime.publish(event);
            }
            clock.advance(wait);
        }
        Checks.same("alerts in a round", posted + 1, notifier.posted().size());
    }

    /** Lets retention remove what has been played. */
    void age() {
        clock.advance(Duration.ofHours(31));
        Checks.same("events left", 0, runtime.events(Query.all()).items().size());
    }

    private static ScriptedReply judge(ScriptedTurn turn) {
        String subject = Json.parse(turn.input()).at("/watch_rows/0/subject").asText();
        return turn.answers().isEmpty() && subject.startsWith("urgent")
                ? ScriptedReply.call(
                        "alert_conversation", Map.of("conversationId", subject, "tag", "urgent", "title", "Urgent"))
                : ScriptedReply.say("Done.");
    }

    @Override
    public void close() {
        runtime.close();
    }

    /** The host's own queries are not ours to plan, so its data is no database here. */
    private static final class Tickets implements WatchSource {
        @Override
        public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
            String subject = request.subject().orElse(null);
            if (subject != null && !subject.startsWith("fine")) {
                boolean unused = receiver.test(Json.object().put("subject", subject));
            }
        }

        @Override
        public void check(String sql) {}

        @Override
        public List<Tool> tools() {
            return List.of();
        }
    }
}
