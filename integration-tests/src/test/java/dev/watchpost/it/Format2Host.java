package dev.watchpost.it;

import static dev.watchpost.it.OnBothDatabases.START;
import static dev.watchpost.it.OnBothDatabases.agent;
import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.internal.Json;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.trigger.TriggerRequest;
import dev.watchpost.trigger.TriggerResult;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The application that left {@link Fixture#ADDED_IN_FORMAT_2} behind, and that takes it up again. */
final class Format2Host implements Consumer<RuntimeBuilder> {
    static final Instant LEFT_AT = START.plus(Duration.ofMinutes(42));
    static final long RELEASE = 7;

    static final AgentDefinition JUDGE = agent("judge", """
            triggers: [{event: ticket_updated, subject: ticket.id}]
            tools: [alert_conversation]
            verdicts: explicit
            min_precision: 0.5
            """ + Tickets.WATCH);

    private static final AgentDefinition PAGER = agent("pager", """
            model: none
            triggers: [{kind: queue, subject: id, every: 1m}]
            watch:
              - tag: high
                title: "High: {subject}"
                sql: SELECT id AS subject FROM q_tickets t WHERE {{subject t.id}} AND priority = 'high'
                for: 15m
                rearm: when_clear
            """);

    /** The tickets that a queue has told of. An offset in it is the trigger's cursor. */
    final List<Integer> queue = new ArrayList<>();

    final List<String> cursors = new ArrayList<>();
    final ScriptedModel model = ScriptedModel.reacting(this::reply);

    /** What the model says instead of doing its work, if anything. */
    ScriptedReply otherwise;

    private final Tickets tickets;

    Format2Host(Path folder) {
        tickets = new Tickets(folder).urgent(22);
    }

    void setPriority(int ticket, String priority) {
        tickets.execute("UPDATE tickets SET priority = '" + priority + "' WHERE id = " + ticket);
    }

    @Override
    public void accept(RuntimeBuilder builder) {
        builder.release(RELEASE)
                .model(model)
                .data(tickets.data())
                .tools(AlertTools.create())
                .operatorChannel("#operators")
                .trigger("queue", this::readQueue)
                .agents(JUDGE, PAGER);
    }

    private TriggerResult readQueue(TriggerRequest request) {
        String cursor = request.cursor().orElse("0");
        cursors.add(cursor);
        return TriggerResult.of(
                queue.stream()
                        .skip(Integer.parseInt(cursor))
                        .map(ticket -> request.event(Map.of("id", ticket)))
                        .toList(),
                String.valueOf(queue.size()));
    }

    private ScriptedReply reply(ScriptedTurn turn) {
        if (otherwise != null) {
            return otherwise;
        }
        String subject = Json.parse(turn.input()).at("/watch_rows/0/subject").asText();
        return turn.answersOf("alert_conversation").isEmpty()
                ? call(
                        "alert_conversation",
                        Map.of("conversationId", subject, "tag", "urgent", "title", "Ticket " + subject))
                : say("Done.");
    }
}
