package dev.watchpost.it.crash;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.watchpost.AgentRuntime;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.testkit.SlackMessage;
import dev.watchpost.testsupport.Postgres;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;

/** Two real JVMs on PostgreSQL go from one release to the next, one at a time, while events keep coming. */
@Tag("slow")
class RollingDeployTest {
    private static final int MAX_TICKETS = 5_000;
    private static final Pattern SUBJECT = Pattern.compile("\"subject\":\\s*\"?(\\d+)");

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    private final AtomicInteger promptedInPlaceOfCode = new AtomicInteger();
    private final LoopbackSlack slack = LoopbackSlack.start();
    private final LoopbackModelServer model = LoopbackModelServer.start(ScriptedModel.reacting(this::judge));
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<NodeProcess> launched = new ArrayList<>();
    private final List<NodeProcess> serving = new CopyOnWriteArrayList<>();
    private final AtomicInteger acknowledged = new AtomicInteger();
    private volatile boolean rolled;

    @AfterEach
    void stopAll() throws InterruptedException {
        rolled = true;
        for (NodeProcess node : launched) {
            node.kill();
        }
        slack.close();
        model.close();
    }

    @Test
    void everyAlertComesOnceAndNoRunFails() throws Exception {
        slack.addChannel("alerts");
        slack.addChannel("operators");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("tickets.db"));
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TABLE q_tickets AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < "
                            + MAX_TICKETS + ") SELECT id FROM n");
        }
        PGSimpleDataSource database = Postgres.newDatabase();
        String url = database.getUrl() + (database.getUrl().contains("?") ? "&" : "?") + "user=" + database.getUser();
        NodeProcess first = launch(url, 1);
        NodeProcess second = launch(url, 1);
        serve(first);
        serve(second);
        FutureTask<Void> load = new FutureTask<>(this::sendTickets);
        new Thread(load).start();

        awaitMoreTickets();
        retire(first);
        serve(launch(url, 2));
        // The ticket that is on its way may have been dispatched before the deploy.
        int firstForNewAgent = acknowledged.get() + 2;
        awaitMoreTickets();
        retire(second);
        serve(launch(url, 2));
        awaitMoreTickets();
        rolled = true;
        load.get();

        try (AgentRuntime observer = AgentRuntime.builder()
                .store(JdbcStore.of(database))
                .notifier(new RecordingNotifier())
                .workers(0)
                .build()) {
            observer.start();
            assertThat(observer.awaitIdle(Cluster.PATIENCE)).isTrue();
            assertThat(observer.runs().list(Query.all().state(RunStatus.FAILED)).items())
                    .isEmpty();
            assertThat(observer.runs()
                            .list(Query.all().state(RunStatus.CANCELLED))
                            .items())
                    .isEmpty();
        }
        assertThat(promptedInPlaceOfCode).hasValue(0);
        assertThat(slack.messages().stream().map(SlackMessage::title))
                .doesNotHaveDuplicates()
                .containsAll(titles("Direct", 1))
                .containsAll(titles("Judged", 1))
                .containsAll(titles("Coded", firstForNewAgent))
                .filteredOn(title -> !title.matches("\\w+ \\d+"))
                .containsExactly("retired is paused, since its file is gone");
    }

    private List<String> titles(String kind, int from) {
        return IntStream.rangeClosed(from, acknowledged.get())
                .mapToObj(ticket -> kind + " " + ticket)
                .toList();
    }

    private NodeProcess launch(String url, int release) {
        List<String> arguments = List.of(
                url,
                folder.resolve("tickets.db").toString(),
                model.openAiUrl(),
                slack.baseUrl(),
                String.valueOf(release));
        launched.add(new NodeProcess(RollingNode.class, arguments, folder.resolve("nodes.log"), new Reports()));
        return launched.get(launched.size() - 1);
    }

    private void serve(NodeProcess node) {
        await().atMost(Cluster.PATIENCE).until(() -> node.isReady() || !node.isAlive());
        assertThat(node.isReady()).as("the node is up; see %s", folder).isTrue();
        serving.add(node);
    }

    private void retire(NodeProcess node) throws IOException, InterruptedException {
        serving.remove(node);
        node.shutDown();
    }

    private void awaitMoreTickets() {
        int goal = acknowledged.get() + 20;
        await().atMost(Cluster.PATIENCE).until(() -> acknowledged.get() >= goal);
    }

    /** Each ticket has one event, so a lost one shows, and then a repeat of an earlier ticket, so a lost tag does. */
    private Void sendTickets() throws InterruptedException {
        for (int ticket = 1; !rolled && ticket <= MAX_TICKETS; ticket++) {
            deliver("new-" + ticket, ticket);
            acknowledged.set(ticket);
            if (ticket % 4 == 0) {
                deliver("again-" + ticket, ticket / 4);
            }
            TimeUnit.MILLISECONDS.sleep(100);
        }
        return null;
    }

    private void deliver(String id, int ticket) throws InterruptedException {
        String body = "{\"id\": \"%s\", \"type\": \"ticket_updated\", \"ticket\": %d}".formatted(id, ticket);
        for (int attempt = ticket; attempt < ticket + 100; attempt++) {
            List<NodeProcess> nodes = List.copyOf(serving);
            HttpRequest request = HttpRequest.newBuilder(
                            nodes.get(attempt % nodes.size()).webhook())
                    .timeout(Duration.ofSeconds(10))
                    .POST(HttpRequest.BodyPublishers.ofString(body))
                    .build();
            try {
                if (http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 200) {
                    return;
                }
            } catch (IOException retiredMeanwhile) {
                // The other node is tried.
            }
        }
        throw new AssertionError("no node took " + id);
    }

    private ScriptedReply judge(ScriptedTurn turn) {
        if (turn.system().contains(RollingNode.ONLY_IN_JAVA)) {
            promptedInPlaceOfCode.incrementAndGet();
        }
        Matcher row = SUBJECT.matcher(turn.input());
        return turn.index() == 0 && row.find()
                ? call(
                        "alert_conversation",
                        Map.of("conversationId", row.group(1), "tag", "urgent", "title", "Judged " + row.group(1)))
                : say("Done.");
    }
}
