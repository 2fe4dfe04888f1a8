package dev.watchpost.it.crash;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.watchpost.AgentRuntime;
import dev.watchpost.Health;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.testkit.SlackMessage;
import dev.watchpost.trail.TrailEntry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real JVMs, really killed, against a Slack and a model on loopback that fail at random. The seed fixes the order of
 * the faults and the pauses between them; where in its work each one meets a node is up to the machine. It runs in real
 * time, since a killed process has no clock to crank. The system properties {@code crash.kills}, {@code crash.events}
 * and {@code crash.seed} give the long form.
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs SIGSTOP")
@Tag("slow")
class CrashTest {
    private static final int KILLS = Integer.getInteger("crash.kills", 3);
    private static final int EVENTS = Integer.getInteger("crash.events", 120);
    private static final long SEED = Long.getLong("crash.seed", 1);
    private static final int TICKETS = EVENTS / 3;
    private static final int EVENTS_PER_RELEASE = 20;
    private static final int KILLS_PER_FREEZE = 20;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    private record Ambush(CompletableFuture<String> asking, CompletableFuture<Void> stopped) {}

    private final AtomicReference<Ambush> ambush = new AtomicReference<>();
    private final Random random = new Random(SEED);
    private final Semaphore eventsAllowed = new Semaphore(0);
    private final Set<String> requestsSeen = ConcurrentHashMap.newKeySet();
    private volatile Duration clockAhead = Duration.ZERO;
    private final InstantSource clock = () -> Instant.now().plus(clockAhead);
    private final LoopbackSlack slack = LoopbackSlack.start(clock);
    private final LoopbackModelServer model = LoopbackModelServer.start(this::answerSlowly);
    private volatile Cluster cluster;
    private volatile boolean allSent;
    private String releaseChannel;
    private int freezes;

    @BeforeEach
    void prepare() throws SQLException {
        slack.addChannel("alerts");
        slack.addChannel("operators");
        releaseChannel = slack.addChannel("releases");
        slack.failRandomly(
                SEED,
                Map.of(
                        LoopbackSlack.Fault.LOST_REPLY, 0.08,
                        LoopbackSlack.Fault.LOST_REQUEST, 0.02,
                        LoopbackSlack.Fault.SERVER_ERROR, 0.02,
                        LoopbackSlack.Fault.RATE_LIMITED, 0.02));
        slack.failNext("chat.postMessage", LoopbackSlack.Fault.LOST_REPLY);
        model.failRandomly(
                SEED,
                0.05,
                LoopbackModelServer.Fault.RATE_LIMIT,
                LoopbackModelServer.Fault.SERVER_ERROR,
                LoopbackModelServer.Fault.DROP_REPLY);
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("tickets.db"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE q_tickets (id INTEGER PRIMARY KEY, urgent BOOLEAN)");
            statement.execute("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " + TICKETS
                    + ") INSERT INTO q_tickets SELECT i, i % 2 = 0 FROM n");
        }
    }

    @AfterEach
    void stopServers() {
        slack.close();
        model.close();
    }

    @Test
    void threeNodesOnPostgresql() throws Exception {
        try (RestartablePostgres postgres = new RestartablePostgres(folder.resolve("postgres"))) {
            survive(postgres.url(), 3, postgres::restart);
        }
    }

    @Test
    void oneProcessOnSqlite() throws Exception {
        survive("jdbc:sqlite:" + folder.resolve("state.db"), 1, () -> {});
    }

    private void survive(String url, int nodes, AutoCloseable restartDatabase) throws Exception {
        Supplier<List<String>> arguments = () -> List.of(
                url,
                folder.resolve("tickets.db").toString(),
                model.openAiUrl(),
                slack.baseUrl(),
                clockAhead.toString());
        ExecutorService sender = Executors.newSingleThreadExecutor();
        try (Cluster started = new Cluster(nodes, arguments, folder.resolve("nodes.log"))) {
            cluster = started;
            cluster.awaitAllReady();
            Future<?> sending = sender.submit(this::sendEvents);
            wreakHavoc(nodes, restartDatabase);
            eventsAllowed.release(EVENTS);
            sending.get();
            try (AgentRuntime observer = AgentRuntime.builder()
                    .store(CrashNode.store(url))
                    .notifier(new RecordingNotifier())
                    .clock(clock)
                    .workers(0)
                    .build()) {
                observer.start();
                awaitHealth(observer, health -> health.queuedRuns() + health.runningRuns() == 0);
                assertThat(cluster.reports.writtenByReplacedWorkers())
                        .as("late writes")
                        .isEmpty();
                assertThat(Files.readAllLines(folder.resolve("nodes.log")))
                        .as("late writes that only a unique key stopped")
                        .noneMatch(line -> line.toLowerCase(Locale.ROOT).contains("unique constraint"));
                check(observer, settle(observer), url);
            }
        } finally {
            sender.shutdownNow();
        }
    }

    private Void sendEvents() throws InterruptedException {
        Random choices = new Random(SEED + 1);
        for (int event = 0; event < EVENTS; event++) {
            eventsAllowed.acquire();
            if (event % EVENTS_PER_RELEASE == 0) {
                cluster.deliver(Json.write(Map.of("type", "merged", "id", "release-" + event)), choices);
                cluster.deliver(Json.write(Map.of("type", "approve")), choices);
            }
            cluster.deliver(
                    Json.write(Map.of(
                            "type", "ticket_updated", "id", "e" + event, "ticket", Map.of("id", ticketOf(event)))),
                    choices);
        }
        allSent = true;
        return null;
    }

    /** A ticket's three events come far enough apart to fall into different runs, and near enough to race. */
    private static int ticketOf(int event) {
        return (event / 30 * 10 + event % 10) % TICKETS + 1;
    }

    /** Each fault comes while a fresh share of the events is being worked on. */
    private void wreakHavoc(int nodes, AutoCloseable restartDatabase) throws Exception {
        int share = EVENTS / (KILLS + KILLS / KILLS_PER_FREEZE + 3);
        for (int kill = 0; kill < KILLS; kill++) {
            if (kill % KILLS_PER_FREEZE == 0) {
                cluster.awaitAllReady();
                freeze(nodes, share);
            }
            if (kill == KILLS / 2) {
                feed(share);
                restartDatabase.close();
            }
            feed(share);
            cluster.killOne(random);
        }
    }

    /** Freezes the next node that asks the model, while it waits for the reply: its worst moment. */
    private void freeze(int nodes, int events) throws Exception {
        CompletableFuture<Void> stopped = new CompletableFuture<>();
        CompletableFuture<String> asking = new CompletableFuture<>();
        ambush.set(new Ambush(asking, stopped));
        eventsAllowed.release(events);
        long pid = Long.parseLong(asking.get(Cluster.PATIENCE.toSeconds(), TimeUnit.SECONDS));
        boolean lostWork = cluster.freeze(pid, () -> stopped.complete(null));
        assertThat(lostWork).as("others took over from the frozen node").isEqualTo(nodes > 1);
        freezes++;
    }

    private void feed(int events) throws InterruptedException {
        eventsAllowed.release(events);
        int stillToSend = random.nextInt(Math.max(1, events / 2));
        await().atMost(Cluster.PATIENCE)
                .pollInterval(Duration.ofMillis(5))
                .until(() -> eventsAllowed.availablePermits() <= stillToSend || allSent);
        TimeUnit.MILLISECONDS.sleep(250 + random.nextInt(600));
    }

    /** A request that is made again during a freeze comes from a successor, and waits so that the thawed node is first. */
    private ChatReply answerSlowly(ChatRequest request) {
        Ambush waiting = ambush.getAndSet(null);
        if (waiting != null) {
            waiting.asking()
                    .complete(request.tools().stream()
                            .filter(tool -> tool.name().equals(CrashNode.NAME_TAG))
                            .findFirst()
                            .orElseThrow()
                            .description());
            waiting.stopped().join();
        }
        boolean again = !requestsSeen.add(Text.sha256(request.messages().toString()));
        await().atMost(Cluster.PATIENCE)
                .pollDelay(Duration.ofMillis(250))
                .pollInterval(Duration.ofMillis(20))
                .pollInSameThread()
                .until(() -> !again || !cluster.hasFrozenNode());
        return ScriptedModel.reacting(CrashTest::judge).chat(request);
    }

    private static ScriptedReply judge(ScriptedTurn turn) {
        Matcher release = Pattern.compile("release-\\d+").matcher(turn.input());
        if (release.find()) {
            return say("Notes of " + release.group());
        }
        String subject = Json.parse(turn.input()).at("/watch_rows/0/subject").asText();
        if (turn.answersOf("memory_search").isEmpty()) {
            return call("memory_search", Map.of("query", subject));
        }
        return turn.answersOf("alert_conversation").isEmpty()
                ? call(
                        "alert_conversation",
                        Map.of("conversationId", subject, "tag", "urgent", "title", "Ticket " + subject))
                : say("Done.");
    }

    /**
     * Ends the faults and moves the clocks past the minutes that a missing message is waited for. Runs may fail in
     * plain sight, as when the model fails four times running; those are run again, as an operator would.
     */
    private List<Run> settle(AgentRuntime observer) throws InterruptedException {
        slack.failRandomly(SEED, Map.of());
        model.failRandomly(SEED, 0, LoopbackModelServer.Fault.SERVER_ERROR);
        List<Run> failed = observer.runs()
                .list(Query.all().state(RunStatus.FAILED).limit(1000))
                .items();
        failed.stream()
                .filter(run -> run.agent().equals("watcher"))
                .forEach(run -> observer.run(
                        RunRequest.of(run.agent()).withSubject(run.subject().orElseThrow())));
        awaitHealth(
                observer,
                health ->
                        health.queuedRuns() + health.runningRuns() == 0 && count(observer, DeliveryState.PENDING) == 0);
        CrashNode.approveAll(observer);
        awaitHealth(
                observer,
                health ->
                        health.queuedRuns() + health.runningRuns() == 0 && count(observer, DeliveryState.PENDING) == 0);
        clockAhead = Duration.ofMinutes(5);
        cluster.restartAll();
        awaitHealth(observer, health -> health.queueDepth() + health.runningRuns() == 0);
        return failed;
    }

    private void check(AgentRuntime observer, List<Run> failed, String url) {
        List<String> posted = slack.messages().stream()
                .map(SlackMessage::title)
                .filter(title -> title.startsWith("Ticket"))
                .sorted()
                .toList();
        List<String> expected = IntStream.rangeClosed(1, TICKETS)
                .filter(id -> id % 2 == 0)
                .mapToObj(id -> "Ticket " + id)
                .sorted()
                .toList();
        assertThat(posted).as("exactly one message for each urgent ticket").isEqualTo(expected);
        int releases = checkWorkflows(observer);
        assertThat(count(observer, DeliveryState.NEEDS_OPERATOR)).isZero();
        assertThat(cluster.reports.finishedTwice()).isEmpty();
        assertThat(cluster.reports.takeovers())
                .as("faults that met work in hand")
                .isPositive();
        assertThat(failed)
                .allSatisfy(run -> assertThat(run.reason().orElseThrow())
                        .isIn(RunReason.MODEL_UNAVAILABLE, RunReason.KEEPS_CRASHING));
        for (int event = 0; event < EVENTS; event++) {
            List<String> runs = observer.explainEvent("e" + event).stream()
                    .filter(entry -> entry.outcome() == TrailEntry.Outcome.QUEUED
                            || entry.outcome() == TrailEntry.Outcome.DEBOUNCED)
                    .flatMap(entry -> entry.runId().stream())
                    .toList();
            assertThat(runs).as("the one run of event %d", event).hasSize(1);
            assertThat(observer.runs().get(runs.get(0)).status().isFinal()).isTrue();
        }
        System.out.printf(
                "crash test on %s: %d events, %d kills, %d freezes, %d takeovers, %d model faults, %d posts tried, %d runs failed visibly, %d of %d alerts, %d workflows%n",
                url.split(":", -1)[1],
                EVENTS,
                KILLS,
                freezes,
                cluster.reports.takeovers(),
                model.faults().size(),
                slack.calls("chat.postMessage").size(),
                failed.size(),
                posted.size(),
                expected.size(),
                releases);
    }

    private int checkWorkflows(AgentRuntime observer) {
        List<String> expected = IntStream.iterate(0, event -> event < EVENTS, event -> event + EVENTS_PER_RELEASE)
                .mapToObj(event -> "Notes of release-" + event)
                .toList();
        assertThat(slack.messages().stream()
                        .filter(message -> message.channel().equals(releaseChannel))
                        .flatMap(message -> message.texts().stream()
                                .filter(text -> text.startsWith("Notes of"))
                                .distinct()))
                .as("exactly one message for each release")
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(observer.runs()
                        .list(Query.all().agent("release").limit(1000))
                        .items())
                .hasSameSizeAs(expected)
                .allSatisfy(run -> {
                    assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
                    assertThat(observer.runs()
                                    .list(Query.all().run(run.id()).state(RunStatus.SUCCEEDED))
                                    .items())
                            .as("each step once")
                            .hasSize(2);
                });
        return expected.size();
    }

    private void awaitHealth(AgentRuntime observer, Predicate<Health> reached) {
        await().atMost(Cluster.PATIENCE.multipliedBy(1 + EVENTS / 1000))
                .pollInterval(Duration.ofMillis(200))
                .until(
                        () -> {
                            cluster.replaceDead();
                            return observer.health();
                        },
                        health -> health.storeUp() && reached.test(health));
    }

    private static int count(AgentRuntime observer, DeliveryState state) {
        return observer.alerts().list(Query.all().state(state)).items().size();
    }
}
