package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.callEach;
import static dev.watchpost.testkit.ScriptedReply.say;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Alert;
import dev.watchpost.alert.Opinion;
import dev.watchpost.feedback.Feedback;
import dev.watchpost.internal.Json;
import dev.watchpost.model.Usage;
import dev.watchpost.spend.Price;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.tools.AlertTools;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;

/**
 * Twelve urgent tickets: 1 to 3 are drills, 4 is a refund and the rest are outages. The scripted model alerts on each
 * row unless its instructions say to skip that title, so a changed prompt changes what it does. A call costs 0.10.
 */
abstract class WithRatings extends OnBothDatabases {
    static final String JUDGED = "tools: [alert_conversation]\n" + Tickets.WATCH;
    static final String DIRECT = "model: none\n" + Tickets.WATCH;

    final ScriptedModel model = ScriptedModel.reacting(this::reply).named("scripted");
    Tickets tickets;
    AgentRuntime runtime;
    Feedback feedback;

    @BeforeEach
    final void createTickets() {
        tickets = new Tickets(folder).urgent(12);
        tickets.execute(
                "UPDATE tickets SET title = CASE WHEN id < 4 THEN 'drill' WHEN id = 4 THEN 'refund' ELSE 'outage' END");
    }

    ScriptedReply reply(ScriptedTurn turn) {
        List<Map<String, String>> alerts = Json.parse(turn.input())
                .path("watch_rows")
                .valueStream()
                .filter(found ->
                        !turn.system().contains("Skip " + found.at("/row/title").asText()))
                .map(found -> Map.of(
                        "conversationId", found.path("subject").asText(),
                        "tag", found.path("tag").asText(),
                        "title", found.at("/row/title").asText()))
                .toList();
        ScriptedReply reply =
                turn.index() == 0 && !alerts.isEmpty() ? callEach("alert_conversation", alerts) : say("Done.");
        return reply.withUsage(new Usage(100_000, 0, 0, 0));
    }

    static AgentDefinition told(AgentDefinition agent, String instructions) {
        return agent.toBuilder().instructions(instructions).build();
    }

    void startAndScan(AgentDefinition agent) {
        startAndScan(agent, builder -> {});
    }

    void startAndScan(AgentDefinition agent, Consumer<RuntimeBuilder> more) {
        runtime = test.start(builder -> more.accept(builder.data(tickets.data())
                .model(model)
                .price("scripted", Price.perMillion("1", "1"))
                .tools(AlertTools.create())
                .operatorChannel("#ops")
                .agents(agent)));
        feedback = runtime.feedback();
        scan();
    }

    void scan() {
        test.run("watcher");
        test.clock().advance(Duration.ofMinutes(1));
    }

    String alertOn(int ticket) {
        List<Alert> alerts =
                runtime.alerts().list(Query.all().subject("" + ticket)).items();
        return alerts.get(0).id();
    }

    /** The drills among these tickets were false alerts, and the rest were useful. */
    void rate(int first, int last) {
        for (int ticket = first; ticket <= last; ticket++) {
            if (ticket < 4) {
                feedback.markNotUseful(alertOn(ticket), Opinion.of("ana").withReason("a drill"));
            } else {
                feedback.markUseful(alertOn(ticket), Opinion.of("ana"));
            }
        }
    }
}
