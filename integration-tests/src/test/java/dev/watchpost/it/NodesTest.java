package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.Agent;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.RunStatus;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.testkit.LoopbackSlack;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Nodes with real threads and real leases. Each test waits for a state, and none for a time. */
@Timeout(120)
@Tag("slow")
class NodesTest extends OnBothDatabases {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final List<AgentRuntime> nodes = new ArrayList<>();
    private final CountDownLatch finish = new CountDownLatch(1);
    private final List<String> started = new CopyOnWriteArrayList<>();
    private final AtomicBoolean cutOff = new AtomicBoolean();

    @BeforeAll
    static void waitLongOnASlowMachine() {
        Awaitility.setDefaultTimeout(PATIENCE);
        Awaitility.setDefaultPollInterval(Duration.ofMillis(20));
    }

    @AfterEach
    void closeNodes() {
        finish.countDown();
        cutOff.set(false);
        nodes.forEach(AgentRuntime::close);
    }

    private AgentRuntime node(JdbcStore store, Consumer<RuntimeBuilder> more) {
        RuntimeBuilder builder =
                AgentRuntime.builder().store(store).notifier(test.notifier()).pollInterval(Duration.ofMillis(50));
        more.accept(builder);
        AgentRuntime node = builder.build();
        nodes.add(node);
        node.start();
        return node;
    }

    /** A store whose database cannot be reached while {@link #cutOff} is set. */
    private JdbcStore unreliableStore() {
        DataSource source = (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
                    if (cutOff.get()) {
                        throw new SQLException("connection refused", "08001");
                    }
                    try {
                        return method.invoke(place.dataSource(), arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        return JdbcStore.of(source).withPrefix(place.prefix());
    }

    /** An agent that works until the test lets it finish, and then alerts in its node's name. */
    private Agent slow(String name, String frontMatter) {
        return inJava(agent("slow", frontMatter), context -> {
            started.add(name.isEmpty() ? context.tenant() : name);
            try {
                finish.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException(e);
            }
            context.alerts().alert(context.subject().orElse("1") + name, "done", name, "");
            return name;
        });
    }

    private Consumer<RuntimeBuilder> slowOnShortLease(String name) {
        return builder -> builder.agents(slow(name, "")).lease(Duration.ofSeconds(2));
    }

    @Test
    void aNodeThatIsStoppingKeepsItsLeaseAndFinishes() {
        AgentRuntime first = node(place.store(), slowOnShortLease("first"));
        String id = first.run("slow");
        await().until(() -> started.contains("first"));
        AgentRuntime second = node(place.store(), slowOnShortLease("second"));

        CompletableFuture<Void> stopping = CompletableFuture.runAsync(first::close);
        await().untilAsserted(() ->
                assertThatThrownBy(() -> first.publish(updated(1))).isInstanceOf(StoreUnavailableException.class));
        Set<String> heartbeats = new HashSet<>();
        await().until(() ->
                heartbeats.addAll(place.column("SELECT last_heartbeat FROM wp_run_tasks")) && heartbeats.size() > 7);
        finish.countDown();
        stopping.join();

        assertThat(second.runs().get(id).output()).isEqualTo("first");
        assertThat(started).containsExactly("first");
    }

    @Test
    void aSilentNodesRunIsTakenOverAndItsLateWritesAreRefused() {
        AgentRuntime first = node(unreliableStore(), slowOnShortLease("first"));
        String id = first.run("slow");
        await().until(() -> started.contains("first"));
        cutOff.set(true);
        AgentRuntime second = node(place.store(), slowOnShortLease("second"));
        await().until(() -> started.contains("second"));

        cutOff.set(false);
        finish.countDown();
        first.close();

        assertThat(second.awaitIdle(PATIENCE)).isTrue();
        assertThat(second.runs().get(id).output()).isEqualTo("second");
        assertThat(postedTitles()).containsExactly("second");
    }

    @Test
    void aRunThatOutlastsTheDrainTimeIsLeftForTheNextNode() {
        AgentRuntime first = node(
                place.store(), slowOnShortLease("first").andThen(builder -> builder.drainTime(Duration.ofMillis(200))));
        String id = first.run("slow");
        await().until(() -> started.contains("first"));

        first.close();
        finish.countDown();

        assertThat(node(place.store(), slowOnShortLease("second"))
                        .runs()
                        .await(id, PATIENCE)
                        .output())
                .isEqualTo("second");
    }

    @Test
    void aRunThatIsStuckIsInterruptedAtItsTimeLimit() {
        AgentRuntime node = node(place.store(), builder -> builder.agents(slow("stuck", "limits: {time: 1s}")));

        assertThat(node.runs().await(node.run("slow"), PATIENCE).reason()).contains(RunReason.TIME_LIMIT);
    }

    @Test
    void whileTheDatabaseIsAwayPublishFailsClearlyAndAfterwardsTheWorkersRecover() {
        AgentRuntime node = node(unreliableStore(), slowOnShortLease("only"));
        String id = node.run("slow");
        await().until(() -> started.contains("only"));

        cutOff.set(true);
        finish.countDown();
        assertThatThrownBy(() -> node.publish(updated(1)))
                .isInstanceOf(StoreUnavailableException.class)
                .hasMessageContaining("connection refused");
        assertThat(node.health().storeUp()).isFalse();
        cutOff.set(false);

        assertThat(node.awaitIdle(PATIENCE)).isTrue();
        assertThat(node.runs().get(id).status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(postedTitles()).containsExactly("only");
    }

    @Test
    void aNoisyTenantLeavesWorkersForTheOthersOnEveryNode() {
        Consumer<RuntimeBuilder> settings = builder ->
                builder.agents(slow("", "limits: {concurrent_runs: 50}")).workers(4);
        AgentRuntime node = node(place.store(), settings);
        node(place.store(), settings);

        IntStream.range(0, 20)
                .forEach(id -> node.tenant("noisy").run(RunRequest.of("slow").withSubject(id)));
        node.tenant("quiet").run("slow");
        await().until(() -> started.size() >= 3 && place.count("wp_runs WHERE gate IS NOT NULL") == 18);

        assertThat(started).containsExactlyInAnyOrder("noisy", "noisy", "quiet");
        finish.countDown();
        assertThat(node.awaitIdle(PATIENCE)).isTrue();
        assertThat(test.notifier().posted()).hasSize(21);
    }

    @Test
    void anAgentKeepsToItsLimitAndToOneRunASubject() {
        AgentRuntime node = node(place.store(), builder -> builder.agents(slow("", "limits: {concurrent_runs: 3}")));

        Stream.of(1, 1, 1, 2, 3, 4, 5)
                .forEach(id -> node.run(RunRequest.of("slow").withSubject(id)));
        await().until(() ->
                place.count("wp_runs WHERE gate IS NOT NULL") == 4 && place.count("wp_runs WHERE working") == 3);

        assertThat(place.column("SELECT subject FROM wp_runs WHERE working")).doesNotHaveDuplicates();
        finish.countDown();
        assertThat(node.awaitIdle(PATIENCE)).isTrue();
        assertThat(started).hasSize(7);
    }

    @Test
    void alertsGoOutWhileEveryRunWorkerIsBusy() {
        AgentRuntime node = node(
                place.store(),
                builder -> builder.workers(1)
                        .agents(inJava(
                                agent("busy", ""),
                                context -> context.alerts()
                                        .alert("1", "urgent", "From the only worker", "")
                                        .outcome()
                                        .name())));

        assertThat(node.runs().await(node.run("busy"), PATIENCE).output()).isEqualTo("POSTED");
    }

    @Test
    void twoNodesThatRaiseTheSameTagWhileSlackRefusesConnectionsPostOnce() throws Exception {
        try (LoopbackSlack slack = LoopbackSlack.start()) {
            slack.addChannel("alerts");
            slack.refuseConnections();
            // A ledger that has not heard of the other's claim yet, so that both runs get as far as the outbox.
            CyclicBarrier bothChecked = new CyclicBarrier(2);
            SubjectLookup meeting = (tenant, subject) -> {
                assertThatCode(bothChecked::await).doesNotThrowAnyException();
                return Optional.of(SubjectDetails.none());
            };
            Consumer<RuntimeBuilder> settings = builder -> builder.workers(1)
                    .subjects(meeting)
                    .notifier(SlackNotifier.builder()
                            .token(LoopbackSlack.TOKEN)
                            .baseUrl(slack.baseUrl())
                            .build())
                    .agents(inJava(
                            agent("watcher", ""),
                            context -> context.alerts()
                                    .alert("42", "urgent", "Ticket 42", "")
                                    .detail()));
            AgentRuntime node = node(place.store(), settings);
            node(place.store(), settings);

            Stream.of("a", "b")
                    .forEach(lane -> node.run(RunRequest.of("watcher").withSubject(lane)));
            await().until(() -> place.count("wp_alerts") == 2 && place.count("wp_alerts WHERE reason <> ''") > 0);
            slack.acceptConnections();

            assertThat(node.awaitIdle(PATIENCE)).isTrue();
            assertThat(slack.messages()).hasSize(1);
            assertThat(place.count("wp_claims")).isEqualTo(1);
            assertThat(place.column("SELECT state FROM wp_alerts")).containsExactlyInAnyOrder("sent", "duplicate");
        }
    }

    @Test
    void aChannelsPaceHoldsAcrossNodes() {
        List<Instant> sends = new ArrayList<>();
        Notifier paced = new Notifier() {
            @Override
            public SendResult send(Notification message) {
                sends.add(test.clock().instant());
                return new SendResult.Sent(message.id());
            }

            @Override
            public Duration pace() {
                return Duration.ofSeconds(1);
            }
        };
        Agent raiser = inJava(
                agent("raiser", ""),
                context -> context.alerts()
                        .alert(context.subject().orElseThrow(), "urgent", "t", "")
                        .detail());

        for (int subject = 0; subject < 3; subject++) {
            test.on(place.store()).restart(builder -> builder.notifier(paced).agents(raiser));
            test.run(RunRequest.of("raiser").withSubject(subject));
        }
        test.clock().advance(Duration.ofMinutes(1));

        assertThat(sends).containsExactly(START, START.plusSeconds(1), START.plusSeconds(2));
    }
}
