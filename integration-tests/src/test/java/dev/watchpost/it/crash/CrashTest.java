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
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Page;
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
import java.util.ArrayList;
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
 * Real JVMs, really killed, against a Slack and a model on loopback that fail at random, with outages of the model
 * and of the ticket database. The seed fixes the order of
 * the faults and the pauses between them; where in its work each one meets a node is up to the machine. It runs in real
 * time, since a killed process has no clock to crank. The system properties {@code crash.kills}, {@code crash.events}
 * and {@code crash.seed} give the long form.
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs SIGSTOP")
@Tag("slow")
class CrashTest {
    private static final int KILLS = Integer.getInteger("crash.kills", 4);
    private static final int EVENTS = Integer.getInteger("crash.events", 140);
    private static final long SEED = Long.getLong("crash.seed", 1);
    private static final int TICKETS = EVENTS / 3;
    private static final int EVENTS_PER_RELEASE = 20;
    private static final int KILLS_PER_FREEZE = 20;
    private static final int KILLS_PER_TRAP = 5;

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
    private int killsInBatches;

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
        letModelFailNowAndThen();
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("tickets.db"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE q_tickets (id INTEGER PRIMARY KEY, urgent BOOLEAN)");
            statement.execute("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " + TICKETS
                    + ") INSERT INTO q_tickets SELECT i, i % 2 = 0 FROM n");
        }
    }

    private void letModelFailNowAndThen() {
        model.failRandomly(
                SEED,
                0.05,
                LoopbackModelServer.Fault.RATE_LIMIT,
                LoopbackModelServer.Fault.SERVER_ERROR,
                LoopbackModelServer.Fault.DROP_REPLY);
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
                settle(observer);
                check(observer, url);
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
        int share = EVENTS / (KILLS + 2 * (KILLS / KILLS_PER_FREEZE) + 3);
        for (int kill = 0; kill < KILLS; kill++) {
            if (kill % KILLS_PER_FREEZE == 0) {
                cluster.awaitAllReady();
                freeze(nodes, share);
            }
            if (kill == KILLS / 2) {
                feed(share);
                restartDatabase.close();
            }
            if (kill == KILLS - 1 || kill % KILLS_PER_FREEZE == KILLS_PER_FREEZE / 2) {
                killDuringOutages(share);
            } else if (kill % KILLS_PER_TRAP == 1) {
                killWithABatchInHand(share);
            } else {
                feed(share);
                cluster.killOne(random);
            }
        }
    }

    /** Between taking a batch from an inbox and settling it, which a kill at a random moment seldom hits. */
    private void killWithABatchInHand(int events) throws Exception {
        Path trap = Files.createFile(folder.resolve("tickets.db" + CrashNode.TRAP));
        feed(events);
        await().atMost(Cluster.PATIENCE).pollInterval(Duration.ofMillis(20)).until(() -> {
            cluster.replaceDead();
            return Files.notExists(trap);
        });
        killsInBatches++;
    }

    /** The model is away until it has failed a run, and then the ticket database is. */
    private void killDuringOutages(int events) throws Exception {
        long failedBefore = cluster.reports.failures(RunReason.MODEL_UNAVAILABLE);
        model.failRandomly(SEED, 1, LoopbackModelServer.Fault.RATE_LIMIT);
        feed(events);
        cluster.killOne(random);
        awaitFailure(RunReason.MODEL_UNAVAILABLE, failedBefore);
        letModelFailNowAndThen();

        failedBefore = cluster.reports.failures(RunReason.WATCH_FAILED);
        Path outage = Files.createFile(folder.resolve("tickets.db" + CrashNode.AWAY));
        feed(events);
        awaitFailure(RunReason.WATCH_FAILED, failedBefore);
        Files.delete(outage);
    }

    private void awaitFailure(RunReason reason, long before) {
        await().atMost(Cluster.PATIENCE).pollInterval(Duration.ofMillis(50)).until(() -> {
            cluster.replaceDead();
            return cluster.reports.failures(reason) > before;
        });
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

    /** Ends the faults, and moves the clocks past the longest back-off and the wait for a missing message. */
    private void settle(AgentRuntime observer) throws InterruptedException {
        slack.failRandomly(SEED, Map.of());
        model.failRandomly(SEED, 0, LoopbackModelServer.Fault.SERVER_ERROR);
        awaitHealth(
                observer,
                health ->
                        health.queuedRuns() + health.runningRuns() == 0 && count(observer, DeliveryState.PENDING) == 0);
        clockAhead = Duration.ofMinutes(16);
        cluster.restartAll();
        // A workflow that is tried again stays owed until it has had its approval.
        awaitHealth(observer, health -> health.queueDepth() + health.runningRuns() == 0);
        CrashNode.approveAll(observer);
        awaitHealth(observer, health -> health.queueDepth() + health.runningRuns() + health.owedWork() == 0);
    }

    private void check(AgentRuntime observer, String url) {
        List<Run> failed = runs(observer, Query.all().state(RunStatus.FAILED));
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
        assertThat(observer.runs().owed(Query.all()).items())
                .as("owed or parked")
                .isEmpty();
        assertThat(failed)
                .filteredOn(run -> !run.agent().equals("release"))
                .extracting(run -> run.reason().orElseThrow())
                .contains(RunReason.MODEL_UNAVAILABLE, RunReason.WATCH_FAILED)
                .isSubsetOf(
                        RunReason.MODEL_UNAVAILABLE,
                        RunReason.WATCH_FAILED,
                        RunReason.PUT_OFF,
                        RunReason.KEEPS_CRASHING);
        for (int event = 0; event < EVENTS; event++) {
            List<Run> runs = observer.explainEvent("e" + event).stream()
                    .filter(entry -> entry.outcome() == TrailEntry.Outcome.QUEUED
                            || entry.outcome() == TrailEntry.Outcome.DEBOUNCED)
                    .flatMap(entry -> entry.runId().stream())
                    .map(observer.runs()::get)
                    .toList();
            assertThat(runs)
                    .as("the runs of event %d: a first, and any retries", event)
                    .allMatch(run -> run.status().isFinal())
                    .filteredOn(run -> run.retryOf().isEmpty())
                    .hasSize(1);
        }
        System.out.printf(
                "crash test on %s: %d events, %d kills (%d with a batch in hand), %d freezes, %d takeovers, %d model faults, %d posts tried, %d runs failed, %d of %d alerts, %d workflows%n",
                url.split(":", -1)[1],
                EVENTS,
                KILLS,
                killsInBatches,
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
        assertThat(runs(observer, Query.all().agent("release").state(RunStatus.SUCCEEDED)))
                .hasSameSizeAs(expected)
                .allSatisfy(run -> {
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

    private static List<Run> runs(AgentRuntime observer, Query query) {
        Page<Run> page = observer.runs().list(query.limit(1000));
        List<Run> runs = new ArrayList<>(page.items());
        while (page.next() != null) {
            page = observer.runs().list(query.limit(1000).after(page.next()));
            runs.addAll(page.items());
        }
        return runs;
    }

    private static int count(AgentRuntime observer, DeliveryState state) {
        return observer.alerts().list(Query.all().state(state)).items().size();
    }
}
