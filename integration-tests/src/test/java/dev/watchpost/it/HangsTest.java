package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.Agent;
import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.Step;
import dev.watchpost.store.Query;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Real threads, and callees that neither return nor answer an interrupt. */
@Tag("slow")
@Timeout(90)
@NotAboutStorage
class HangsTest extends OnBothDatabases {
    private static final Duration PATIENCE = Duration.ofSeconds(25);

    private final CompletableFuture<String> release = new CompletableFuture<>();
    private final AtomicInteger hung = new AtomicInteger();
    private volatile Duration ahead = Duration.ZERO;
    private AgentRuntime node;

    @AfterEach
    void close() {
        release.complete("");
        node.close();
    }

    private String hang() {
        hung.incrementAndGet();
        return release.join();
    }

    private void start(Consumer<RuntimeBuilder> more) {
        RuntimeBuilder builder = AgentRuntime.builder()
                .store(store)
                .notifier(test.notifier())
                .clock(() -> Instant.now().plus(ahead))
                .lease(Duration.ofHours(3))
                .pollInterval(Duration.ofMillis(50))
                .agents(alerting("alerter", ""));
        more.accept(builder);
        node = builder.build();
        node.start();
    }

    private static Agent alerting(String slug, String frontMatter) {
        return inJava(agent(slug, frontMatter), context -> {
            context.alerts().alert(context.subject().orElse("1"), "urgent", "Urgent", "");
            return "";
        });
    }

    private static void until(Callable<Boolean> condition) {
        Awaitility.await().atMost(PATIENCE).pollInterval(Duration.ofMillis(20)).until(condition);
    }

    private Run finish(String agent) {
        return node.runs().await(node.run(agent), PATIENCE);
    }

    private Alert onlyAlert() {
        return node.alerts().list(Query.all()).items().get(0);
    }

    @Test
    void aStuckRunEndsAtItsLimitAndGivesUpItsWorkerAndItsLateWorkIsRefused() {
        start(builder -> builder.workers(1).agents(inJava(agent("stuck", "limits: {time: 1s}"), context -> {
            hang();
            return context.alerts().alert("2", "late", "Late", "").detail();
        })));

        assertThat(finish("stuck").reason()).contains(RunReason.TIME_LIMIT);
        assertThat(node.health().abandonedThreads()).isOne();
        assertThat(finish("alerter").status()).isEqualTo(RunStatus.SUCCEEDED);

        release.complete("");
        until(() -> node.health().abandonedThreads() == 0 && node.health().waitingMessages() == 0);
        assertThat(postedTitles()).containsExactly("Urgent");
    }

    @Test
    void aCancelFreesTheWorker() {
        start(builder -> builder.workers(1).agents(inJava(agent("stuck", ""), context -> hang())));
        String id = node.run("stuck");
        until(() -> hung.get() == 1);

        node.runs().cancel(id, "ana");

        assertThat(finish("alerter").status()).isEqualTo(RunStatus.SUCCEEDED);
    }

    @Test
    void aRunsListenersAndCodeShareOneThread() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        CompletableFuture<Void> released = new CompletableFuture<>();
        start(builder -> builder.agents(inJava(agent("plain", ""), context -> "" + threads.add(Thread.currentThread())))
                .listener(new RunListener() {
                    @Override
                    public void runStarted(Run run) {
                        threads.add(Thread.currentThread());
                    }

                    @Override
                    public void stepFinished(Run run, Step step) {
                        threads.add(Thread.currentThread());
                    }

                    @Override
                    public void runFinished(Run run) {
                        threads.add(Thread.currentThread());
                    }

                    @Override
                    public void runReleased(Run run) {
                        threads.add(Thread.currentThread());
                        released.complete(null);
                    }
                }));

        node.run("plain");
        released.join();

        assertThat(threads).hasSize(1);
    }

    @Test
    void aListenerThatHangsCostsOneRunAndIsThenPassedOver() {
        start(builder -> builder.agents(alerting("hasty", "limits: {time: 1s}")).listener(new RunListener() {
            @Override
            public void runStarted(Run run) {
                hang();
            }
        }));
        assertThat(finish("hasty").reason()).contains(RunReason.TIME_LIMIT);

        ahead = Duration.ofSeconds(10);

        assertThat(finish("alerter").status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(hung).hasValue(1);
    }

    /** Its first send hangs, and then does this. */
    private void startOnHangingNotifier(Notifier afterwards) {
        start(builder -> builder.notifier(new Notifier() {
            @Override
            public SendResult send(Notification message) {
                if (hung.get() > 0) {
                    return test.notifier().send(message);
                }
                hang();
                return afterwards.send(message);
            }

            @Override
            public LookUpResult lookUp(Notification message, Instant since) {
                return test.notifier().lookUp(message, since);
            }

            @Override
            public Duration timeout() {
                return Duration.ofMillis(10);
            }
        }));
        node.run("alerter");
        until(() -> hung.get() == 1 && onlyAlert().state() == DeliveryState.UNKNOWN);
        ahead = Duration.ofHours(1);
        until(() -> onlyAlert().state() == DeliveryState.NEEDS_OPERATOR);
        assertThat(postedTitles()).isEmpty();
    }

    @Test
    void aSendThatOutlivesItsDeadlineIsNotRepeatedAndCountsWhenItArrives() {
        startOnHangingNotifier(test.notifier());

        release.complete("");

        until(() -> onlyAlert().state() == DeliveryState.SENT);
        assertThat(postedTitles()).containsExactly("Urgent");
        assertThat(node.health().undeliveredMessages()).isZero();
    }

    @Test
    void aSendThatComesBackLateWithoutPostingIsRepeated() {
        startOnHangingNotifier(message -> new SendResult.Retry(Duration.ZERO, "no connection"));

        release.complete("");

        until(() -> onlyAlert().state() == DeliveryState.SENT);
        assertThat(postedTitles()).containsExactly("Urgent");
    }

    @Test
    void aHostThatHangsInOnAlertHoldsUpNoDelivery() {
        start(builder -> builder.subjects(new SubjectLookup() {
            @Override
            public Optional<SubjectDetails> find(String tenant, String subject) {
                return Optional.of(SubjectDetails.none());
            }

            @Override
            public void onAlert(Notification alert) {
                hang();
            }
        }));

        for (int subject = 1; subject <= 12; subject++) {
            node.run(RunRequest.of("alerter").withSubject(subject));
        }

        until(() -> postedTitles().size() == 12 && hung.get() > 0);
    }

    @Test
    void aNotifierThatHangsForEveryTenantHoldsUpNoTimer() {
        start(builder -> builder.notifier(message -> new SendResult.Sent(hang()))
                .agents(inJava(agent("hourly", "triggers: [{cron: '0 * * * *', zone: UTC}]"), context -> "")));
        for (int tenant = 0; tenant < 8; tenant++) {
            node.tenant("t" + tenant).run("alerter");
        }
        until(() -> hung.get() == 8);

        ahead = Duration.ofHours(1);

        until(() -> !node.explainAgent("hourly").isEmpty());
    }

    @Test
    void healthAndWaitsKeepTheirTimeOnAStoreThatDoesNotAnswer() {
        AtomicBoolean silent = new AtomicBoolean();
        DataSource source = (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
                    if (silent.get()) {
                        hang();
                    }
                    return method.invoke(place.dataSource(), arguments);
                });
        start(builder ->
                builder.store(JdbcStore.of(source).withPrefix(place.prefix())).workers(0));
        String id = node.run("alerter");
        silent.set(true);

        assertThat(node.health().problem()).contains("the store did not answer within 1800 ms");
        assertThat(node.awaitIdle(Duration.ofMillis(100))).isFalse();
        assertThatThrownBy(() -> node.runs().await(id, Duration.ofMillis(100)))
                .isInstanceOf(StoreUnavailableException.class);
        assertThat(node.health().abandonedThreads()).isEqualTo(4);
    }
}
