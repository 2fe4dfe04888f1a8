package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.callEach;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.alert.Notification;
import dev.watchpost.internal.Json;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.run.OwedWork;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;

/** A watcher whose model, data and tools a test can break and mend. */
abstract class WithFaults extends WithCrews {
    static final String ON_EVENTS = "triggers: [{event: ticket_updated, subject: ticket.id}]\n";
    static final String HOURLY = "triggers: [{cron: '5 * * * *', zone: UTC}]\n";
    static final String ALERTS = "tools: [alert_conversation]\n";

    record Id(String id) {}

    Tickets tickets;
    RuntimeException dataFault;
    ModelException modelFault;
    Function<ScriptedTurn, ScriptedReply> script = turn -> turn.index() == 0 ? alertAll(turn) : say("Done.");
    int paidCalls;

    final ScriptedModel model = ScriptedModel.reacting(turn -> {
        if (modelFault != null) {
            return ScriptedReply.failWith(modelFault);
        }
        paidCalls++;
        return script.apply(turn);
    });

    @BeforeEach
    final void openTickets() {
        tickets = new Tickets(folder);
    }

    void start(String frontMatter) {
        start(frontMatter, builder -> {});
    }

    void start(String frontMatter, Consumer<RuntimeBuilder> more) {
        WatchSource real = tickets.data();
        WatchSource data = new WatchSource() {
            @Override
            public void check(String sql) {
                real.check(sql);
            }

            @Override
            public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
                if (dataFault != null) {
                    throw dataFault;
                }
                real.stream(request, receiver);
            }

            @Override
            public List<Tool> tools() {
                return real.tools();
            }
        };
        test.start(builder -> more.accept(builder.data(data)
                .model(model)
                .operatorChannel("#ops")
                .tools(AlertTools.create(), AlertTools.channels("#leads"))
                .agents(agent("watcher", frontMatter))));
    }

    static RuntimeException refused() {
        return new UncheckedIOException(new ConnectException("refused"));
    }

    static ModelException unavailable() {
        return new ModelException(ModelException.Kind.PASSING, "HTTP 503");
    }

    static JsonNode firstMessage(ScriptedTurn turn) {
        return Json.parse(((Message.User) turn.request().messages().get(0)).text());
    }

    static List<String> subjects(ScriptedTurn turn) {
        return firstMessage(turn)
                .path("watch_rows")
                .valueStream()
                .map(row -> row.path("subject").asText())
                .toList();
    }

    static ScriptedReply alertAll(ScriptedTurn turn) {
        return alertOn(subjects(turn));
    }

    static ScriptedReply alertOn(List<String> subjects) {
        return callEach(
                "alert_conversation",
                subjects.stream()
                        .map(id -> Map.of("conversationId", id, "tag", "urgent", "title", "Look"))
                        .toList());
    }

    void pass(long minutes) {
        test.clock().advance(Duration.ofMinutes(minutes));
    }

    List<String> alerted() {
        return test.notifier().posted().stream()
                .filter(message -> message.kind() == Notification.Kind.ALERT)
                .map(message -> message.subject().orElseThrow())
                .toList();
    }

    /** Without the alarm for three failures in a row, which has tests of its own. */
    List<Notification> notices() {
        return test.notifier().posted().stream()
                .filter(message ->
                        message.channel().equals("#ops") && !message.title().startsWith("watcher "))
                .toList();
    }

    List<OwedWork> owed() {
        return test.runtime().runs().owed(Query.all().limit(1000)).items();
    }

    OwedWork parked() {
        assertThat(owed()).extracting(OwedWork::state).containsExactly(OwedWork.State.PARKED);
        return owed().get(0);
    }

    List<Run> failedRuns() {
        return test.runs().stream()
                .filter(run -> run.status() == RunStatus.FAILED)
                .toList();
    }
}
