package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.Step;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.trigger.Event;
import dev.watchpost.watch.WatchSource;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** The screen changes what an event costs, and nothing else. */
class ScreeningTest extends OnBothDatabases {
    private static final String TWO_QUERIES = Tickets.WATCH + """
              - tag: rude
                title: "Rude: {title}"
                sql: SELECT id AS subject, title FROM q_tickets t WHERE {{subject t.id}} AND title = 'rude'
            """;
    private static final String DIRECT =
            "model: none\ntriggers: [{event: ticket_updated, subject: ticket.id}]\n" + Tickets.WATCH;

    private static List<Event> updates(int from, int to) {
        return IntStream.rangeClosed(from, to)
                .mapToObj(OnBothDatabases::updated)
                .toList();
    }

    @Test
    void aGeneratedSequenceGivesTheSameRunsTrailMessagesAndListenerCallsWithItOnAndOff() throws IOException {
        for (int seed = 1; seed <= 2; seed++) {
            List<String> screened = play(seed, true);

            assertThat(screened).as("seed %d", seed).isEqualTo(play(seed, false));
            assertThat(screened.toString())
                    .contains("NOTHING_NEW", "already_tagged", "declined", "cooldown", "debounced", "sent");
        }
    }

    /** All that a host can see, without the ids and in no order. */
    private List<String> play(int seed, boolean screening) throws IOException {
        Tickets tickets = new Tickets(Files.createTempDirectory(folder, "desk")).urgent(12);
        tickets.execute("UPDATE tickets SET priority = 'low'");
        Map<String, String> calls = new HashMap<>();
        SimulatedClock clock = SimulatedClock.at(START);
        RecordingNotifier notifier = new RecordingNotifier();
        try (AgentRuntime runtime = AgentRuntime.builder()
                .store(db.migratedPlace(folder).store())
                .clock(clock)
                .notifier(notifier)
                .screeningEnabled(screening)
                .listener(new Calls(calls))
                .data(tickets.data())
                .model(ScriptedModel.reacting(turn -> say("Nothing to tell.")))
                .agents(
                        agent(
                                "direct",
                                "model: none\ntriggers: [{event: ticket_updated, subject: ticket.id, debounce: 20s}]\n"
                                        + TWO_QUERIES),
                        agent(
                                "judge",
                                "triggers: [{event: ticket_updated, subject: ticket.id, cooldown: 45s}]\n"
                                        + Tickets.WATCH))
                .build()) {
            runtime.start();
            Random random = new Random(seed);
            for (int step = 0; step < 40; step++) {
                int ticket = 1 + random.nextInt(12);
                switch (random.nextInt(6)) {
                    case 0 -> tickets.execute("UPDATE tickets SET priority = 'urgent' WHERE id = " + ticket);
                    case 1 ->
                        tickets.execute("UPDATE tickets SET title = 'rude', priority = 'low' WHERE id = " + ticket);
                    default -> runtime.publishAll(updates(ticket, Math.min(12, ticket + random.nextInt(5))));
                }
                clock.advance(Duration.ofSeconds(random.nextInt(30)));
            }
            clock.advance(Duration.ofMinutes(5));
            Stream<String> runs = runtime.runs().list(Query.all().limit(1000)).items().stream()
                    .map(run -> Stream.of(
                                    run,
                                    run.reason(),
                                    run.version(),
                                    run.createdAt(),
                                    run.startedAt(),
                                    run.finishedAt(),
                                    run.input(),
                                    runtime.runs().steps(run.id()),
                                    calls.get(run.id()))
                            .toList()
                            .toString());
            Stream<String> trail = IntStream.rangeClosed(1, 12)
                    .boxed()
                    .flatMap(id -> runtime.explain(id).stream())
                    .map(entry -> entry + " " + entry.subject() + entry.tag());
            Stream<String> messages = notifier.posted().stream().map(message -> message.subject() + message.title());
            return Stream.of(runs, trail, messages)
                    .flatMap(lines -> lines)
                    .map(line -> line.replaceAll("[0-9a-f]{32,}", "id"))
                    .sorted()
                    .toList();
        }
    }

    private record Calls(Map<String, String> byRun) implements RunListener {
        @Override
        public void runStarted(Run run) {
            byRun.merge(run.id(), "started " + run.status() + run.input().size(), String::concat);
        }

        @Override
        public void stepFinished(Run run, Step step) {
            byRun.merge(run.id(), ", " + step.kind(), String::concat);
        }

        @Override
        public void runFinished(Run run) {
            byRun.merge(run.id(), ", finished " + run.reason(), String::concat);
        }

        @Override
        public void runReleased(Run run) {
            byRun.merge(run.id(), ", released", String::concat);
        }
    }

    @Test
    void anEventThatJoinsARunWhileItsBatchIsScreenedIsStillLookedAt() {
        Tickets tickets = new Tickets(folder);
        WatchSource real = tickets.data();
        WatchSource data = watching(WatchSource.class, real, (method, arguments) -> {
            if (method.equals("streamEach")) {
                tickets.urgent(1);
                test.runtime().publish(updated(1));
            }
        });
        test.start(builder -> builder.data(data).agents(agent("watcher", DIRECT)));

        test.publish(updated(1));

        assertThat(postedTitles()).containsExactly("Urgent: Ticket 1");
        assertThat(test.runs())
                .singleElement()
                .satisfies(run ->
                        assertThat(run.input().path("event_count").asInt()).isEqualTo(2));
    }

    @Test
    void aNodeThatDiesBetweenScreeningABatchAndSettlingItLosesNothing() {
        AtomicBoolean dies = new AtomicBoolean(true);
        WatchSource data =
                watching(WatchSource.class, new Tickets(folder).urgent(1).data(), (method, arguments) -> {
                    if (method.equals("streamEach") && dies.getAndSet(false)) {
                        throw new OutOfMemoryError("staged");
                    }
                });
        test.start(builder -> builder.data(data).agents(agent("watcher", DIRECT)));
        test.runtime().publishAll(updates(1, 5));
        assertThatThrownBy(test.clock()::runDue).hasMessage("staged");

        test.restart();
        test.clock().advance(Duration.ofMinutes(1));

        assertThat(test.runs()).hasSize(5).extracting(Run::status).containsOnly(RunStatus.SUCCEEDED);
        assertThat(postedTitles()).hasSize(1);
    }

    @Test
    void oneSubjectThatBreaksItsQueryFailsAlone() {
        Tickets tickets = new Tickets(folder).urgent(3);
        tickets.execute("UPDATE tickets SET title = iif(id = 2, '{', '1')");
        test.start(builder -> builder.data(tickets.data())
                .agents(agent("watcher", DIRECT.replace("priority = 'urgent'", "json(title) = 2"))));

        test.runtime().publishAll(updates(1, 3));
        test.clock().runDue();

        assertThat(test.runs())
                .extracting(run -> run.reason().orElseThrow())
                .containsExactly(RunReason.NOTHING_NEW, RunReason.WATCH_FAILED, RunReason.NOTHING_NEW);
    }

    @Test
    void theStatementsAndRoundTripsOfAnEventDoNotCreepBack() {
        List<String> sent = new ArrayList<>();
        DataSource counting = watching(DataSource.class, place.dataSource(), (method, arguments) -> {
            // A worker's polls for tasks and for other nodes' offers come by time, not by event.
            if (method.equals("prepareStatement")
                    && !arguments[0].toString().matches("(?s).*(earliest|gate = 'node').*")) {
                sent.add(arguments[0].toString());
            }
        });
        test.on(JdbcStore.of(counting).withPrefix(place.prefix()))
                .start(builder -> builder.data(new Tickets(folder).data()).agents(agent("watcher", DIRECT)));
        test.publish(updated(0));

        for (int events : List.of(1, 100)) {
            sent.clear();
            test.runtime().publishAll(updates(1, events));
            test.clock().runDue();

            long statements =
                    sent.stream().mapToLong(sql -> sql.split(";", -1).length).sum();
            assertThat(statements).as("%s", sent).isBetween(10L, events == 1 ? 28L : 38L);
            assertThat(sent).as("round trips").hasSizeLessThanOrEqualTo(db == Db.SQLITE ? 38 : events == 1 ? 12 : 16);
        }
        assertThat(test.runs()).hasSize(102).extracting(Run::status).containsOnly(RunStatus.SUCCEEDED);
    }

    /** Tells of each call once it has returned, and of those on the connections that it gives. */
    private static <T> T watching(Class<T> type, T real, BiConsumer<String, Object[]> after) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Object result;
                    try {
                        result = method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                    after.accept(method.getName(), arguments);
                    return result instanceof Connection connection && type == DataSource.class
                            ? watching(Connection.class, connection, after)
                            : result;
                }));
    }
}
