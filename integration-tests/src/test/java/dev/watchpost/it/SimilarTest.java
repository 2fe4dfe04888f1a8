package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Opinion;
import dev.watchpost.feedback.Trial;
import dev.watchpost.internal.Json;
import dev.watchpost.run.OwedWork;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.similar.SimilarTickets;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.testsupport.Postgres;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.SqlData;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The tickets are in the database under test too, so that {@code among} runs on both. */
class SimilarTest extends OnBothDatabases {
    private static final String AMONG = "SELECT id AS subject, body AS text FROM tickets WHERE id < :subject";
    private static final String WATCH = """
            triggers: [{event: ticket_updated, subject: ticket.id}]
            watch:
              - tag: duplicate
                title: "{subject} is like {similar}"
                sql: SELECT id AS subject, body AS text FROM tickets WHERE {{subject id}} AND id < 100 ORDER BY id
                similar:
                  among: %s
                  min: 0.2
            """.formatted(AMONG);
    private static final AgentDefinition DIRECT = agent("watcher", "model: none\n" + WATCH);
    private static final AgentDefinition JUDGED = agent("watcher", "tools: [alert_conversation]\n" + WATCH);

    private final ScriptedModel model = ScriptedModel.reacting(SimilarTest::reply);
    private Db.Place tickets;
    private AgentRuntime runtime;

    @BeforeEach
    void createTickets() {
        tickets = db == Db.SQLITE ? db.newPlace(folder) : new Db.Place(Postgres.newDatabase(), "", () -> null);
        tickets.column("CREATE TABLE tickets (id INTEGER PRIMARY KEY, body TEXT)");
        tickets.column("""
                INSERT INTO tickets VALUES (1, 'Export fails on large files'), (2, 'Card lost'), (3, 'The export fails'),
                  (4, NULL), (5, 'export FAILED')""");
    }

    private static ScriptedReply reply(ScriptedTurn turn) {
        if (turn.index() == 0 && turn.toolNames().contains("find_similar")) {
            return call("find_similar", Map.of("text", "lost my card", "among", AMONG, "subject", "5", "top", 1));
        }
        return turn.index() == 0 && turn.system().contains("Alert on 5")
                ? call("alert_conversation", Map.of("conversationId", 5, "tag", "duplicate", "title", "Again"))
                : say("Done.");
    }

    /** With one query at a time, a search that ran inside its watch query would wait for ever. */
    private SqlData data() {
        return SqlData.readOnly(tickets.dataSource())
                .allow("tickets")
                .maxConcurrentQueries(1)
                .build();
    }

    private void start(AgentDefinition agent, UnaryOperator<SimilarTickets.Builder> settings) {
        runtime = test.start(builder -> builder.data(
                        settings.apply(SimilarTickets.over(data())).build())
                .model(model)
                .tools(AlertTools.create())
                .operatorChannel("#ops")
                .agents(agent));
    }

    private List<String> alerts() {
        test.clock().advance(Duration.ofMinutes(1));
        return test.notifier().posted().stream()
                .filter(message -> message.channel().equals("#alerts") && message.kind() == Notification.Kind.ALERT)
                .map(Notification::title)
                .toList();
    }

    private List<OwedWork> owed() {
        return runtime.runs().owed(Query.all()).items();
    }

    @Test
    void aTitleHasTheClosestFirstAndABacklogIsWorkedOff() {
        start(DIRECT.toBuilder().limits(DIRECT.limits().withAlerts(1)).build(), builder -> builder);

        test.run("watcher");
        assertThat(alerts()).containsExactly("3 is like 1");

        test.run("watcher");
        assertThat(alerts()).containsExactly("3 is like 1", "5 is like 3, 1");
    }

    @Test
    void aRowWithNoCandidateCostsNoCallAndADeclinedOneReturnsOnlyForANewCandidate() {
        tickets.column("UPDATE tickets SET id = id * 10");
        start(JUDGED, builder -> builder);
        test.publish(updated(20));
        assertThat(model.calls()).isZero();
        assertThat(test.runs().get(0).detail()).endsWith("1 with no similar ticket");

        test.publish(updated(50));
        JsonNode first = Json.parse(model.lastTurn().input()).at("/watch_rows/0/row/similar");
        assertThat(first.findValuesAsText("subject")).containsExactly("30", "10");

        tickets.column("INSERT INTO tickets VALUES (1, 'Large files of cards and wires and statements')");
        test.publish(updated(50));
        assertThat(model.calls()).isEqualTo(1);

        tickets.column("INSERT INTO tickets VALUES (2, 'export fails')");
        test.publish(updated(50));
        JsonNode second = Json.parse(model.lastTurn().input()).at("/watch_rows/0/row/similar");
        assertThat(second.findValuesAsText("subject")).containsExactlyInAnyOrder("2", "30", "10");
    }

    @Test
    void anOutageOfTheEmbeddingModelOnlyDelaysTheAlert() {
        AtomicBoolean down = new AtomicBoolean(true);
        start(
                DIRECT,
                builder -> builder.embeddings(texts -> {
                    if (down.get()) {
                        throw new IllegalStateException("down");
                    }
                    return texts.stream()
                            .map(text -> text.contains("Card") ? new float[] {0, 1} : new float[] {1, 0})
                            .toList();
                }));

        test.publish(updated(3));
        assertThat(alerts()).isEmpty();
        assertThat(owed()).extracting(OwedWork::cause).containsExactly("the search for similar tickets");

        down.set(false);
        test.clock().advance(Duration.ofMinutes(30));
        assertThat(alerts()).containsExactly("3 is like 1");
        assertThat(owed()).isEmpty();
    }

    @Test
    void aFaultOfTheCandidatesQueryFailsTheScan() {
        start(agent("watcher", "model: none\n" + WATCH.replace("id < :subject", "no_such_column")), builder -> builder);

        test.publish(updated(3));
        Run run = test.runs().get(0);

        assertThat(run.reason()).contains(RunReason.WATCH_FAILED);
        assertThat(run.detail()).contains("no_such_column");
        assertThat(owed()).hasSize(1);
    }

    @Test
    void tooManyCandidatesFailTheirRowAlone() {
        start(DIRECT, builder -> builder.maxCandidates(3));

        test.run("watcher");

        assertThat(alerts()).containsExactly("3 is like 1");
        assertThat(owed()).singleElement().satisfies(work -> {
            assertThat(work.state()).isEqualTo(OwedWork.State.PARKED);
            assertThat(work.detail()).contains("the row of 5", "more than 3 candidates");
        });
    }

    @Test
    void aBaselineTagsOnlyRowsThatHaveACandidate() {
        start(DIRECT.toBuilder().alerts(Map.of("baseline", true)).build(), builder -> builder);

        test.run("watcher");

        assertThat(List.of(1, 2, 3, 4, 5))
                .filteredOn(id -> !runtime.tags(id).isEmpty())
                .containsExactly(3, 5);
    }

    @Test
    void aSearchIsCheckedWhenTheRuntimeIsBuilt() {
        assertThatThrownBy(() -> test.start(builder -> builder.data(data()).agents(DIRECT)))
                .hasMessageContaining("needs the module agents-similar");
        assertThatThrownBy(() -> start(
                        agent("watcher", "model: none\n" + WATCH.replace("tickets WHERE id <", "secrets WHERE id <")),
                        builder -> builder))
                .hasMessageContainingAll("similar of 'duplicate'", "not one of the allowed views");
    }

    @Test
    void aFreeAgentHasTheSameSearch() {
        start(agent("watcher", "tools: [find_similar]"), builder -> builder);

        test.run("watcher");

        assertThat(model.lastTurn().lastJson().findValuesAsText("text")).containsExactly("Card lost");
    }

    @Test
    void aTrialSeesAChangedMinAndErasureReachesACandidatesText() {
        AgentDefinition alerting = WithRatings.told(JUDGED, "Alert on 5.");
        start(alerting, builder -> builder);
        test.publish(updated(5));
        assertThat(alerts()).containsExactly("Again");
        String alert = runtime.alerts().list(Query.all()).items().get(0).id();
        runtime.feedback().markUseful(alert, Opinion.of("ana"));
        AgentDefinition narrower = WithRatings.told(
                agent(
                        "watcher",
                        "tools: [alert_conversation]\n"
                                + WATCH.replace("id < :subject", "id = 1").replace("0.2", "0.9")),
                "Alert on 5.");

        assertThat(runtime.feedback().tryOut(Trial.of(alerting)).summary()).endsWith("loses 0 of 1 useful ones");
        assertThat(runtime.feedback().tryOut(Trial.of(narrower)).summary())
                .endsWith("loses 1 of 1 useful ones, on today's data");
        assertThat(runtime.feedback().cases("watcher").orElseThrow().cases().toString())
                .contains("large files");

        runtime.erase(1);
        runtime.feedback().markUseful(alert, Opinion.of("bo"));

        assertThat(runtime.feedback().cases("watcher").orElseThrow().cases().toString())
                .doesNotContain("large files");
        assertThat(runtime.runs().steps(test.runs().get(0).id())).isEmpty();
    }
}
