package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.Notification;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.Message;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.RunStatus;
import dev.watchpost.spend.BudgetUse;
import dev.watchpost.spend.Price;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.RecordingNotifier;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fifty runs at once, on real threads, against a budget that fits the worst case of ten: two nodes on PostgreSQL, one on SQLite. */
@Timeout(120)
class BudgetRaceTest {
    private static final int RUNS = 50;
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    @TempDir
    Path folder;

    private final List<AgentRuntime> nodes = new ArrayList<>();
    private final RecordingNotifier notifier = new RecordingNotifier();
    private final CountDownLatch tenAtTheModel = new CountDownLatch(10);
    private final CountDownLatch mayAnswer = new CountDownLatch(1);
    private final CountDownLatch oneHasWaited = new CountDownLatch(1);
    private final Set<String> started = ConcurrentHashMap.newKeySet();
    private final AtomicInteger calls = new AtomicInteger();

    @AfterEach
    void stop() {
        mayAnswer.countDown();
        nodes.forEach(AgentRuntime::close);
    }

    /** A call that uses half its worst case leaves room for a run that waited, until less than one worst case is left. */
    @ParameterizedTest
    @CsvSource({"POSTGRESQL, 1000, 10, 1", "POSTGRESQL, 500, 19, 0.95", "SQLITE, 500, 19, 0.95"})
    void neverSpendsPastTheBudget(Db db, int tokensUsed, int fit, BigDecimal spent) throws InterruptedException {
        Db.Place place = db.newPlace(folder);
        IntStream.range(0, db == Db.POSTGRESQL ? 2 : 1).forEach(node -> start(place, tokensUsed));
        AgentRuntime runtime = nodes.get(0);

        IntStream.range(0, RUNS)
                .forEach(i -> nodes.get(i % nodes.size()).run(RunRequest.of("a").withSubject(i)));
        tenAtTheModel.await();
        oneHasWaited.await();
        assertThat(calls).hasValue(10);
        assertThat(runtime.runs().list(Query.all().state(RunStatus.FAILED)).items())
                .as("held up, not failed")
                .isEmpty();
        mayAnswer.countDown();
        assertThat(runtime.awaitIdle(PATIENCE)).isTrue();

        List<Run> runs = runtime.runs().list(Query.all().limit(RUNS)).items();
        assertThat(runs.stream()
                        .collect(Collectors.groupingBy(run -> run.reason().orElseThrow(), Collectors.counting())))
                .containsOnly(
                        Map.entry(RunReason.COMPLETED, (long) fit),
                        Map.entry(RunReason.BUDGET_EXHAUSTED, (long) RUNS - fit));
        assertThat(calls).hasValue(fit);
        assertThat(runs.stream().map(Run::cost).reduce(BigDecimal.ZERO, BigDecimal::add))
                .isEqualByComparingTo(spent);
        assertThat(runtime.spend().budgets()).extracting(BudgetUse::spent).containsExactly(spent);
        assertThat(place.count("wp_reservations")).isZero();
        assertThat(notifier.posted())
                .extracting(Notification::title)
                .containsOnlyOnce("The total budget of a is 80% used", "The total budget of a has run out");
    }

    private void start(Db.Place place, int tokensUsed) {
        ChatModel model = request -> {
            calls.incrementAndGet();
            tenAtTheModel.countDown();
            try {
                mayAnswer.await();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            return ChatReply.of(
                    new Message.Assistant("ok", List.of(), null), StopReason.END, new Usage(0, 0, 0, tokensUsed));
        };
        AgentRuntime node = AgentRuntime.builder()
                .store(place.store())
                .notifier(notifier)
                .model(model)
                .price(model.name(), Price.perMillion("0", "100"))
                .agents(OnBothDatabases.agent(
                        "a", "limits: {output_tokens: 1000, concurrent_runs: 50}\nbudget: {total: 1}"))
                .workers(RUNS / 2)
                .pollInterval(Duration.ofMillis(50))
                .listener(new RunListener() {
                    @Override
                    public void runStarted(Run run) {
                        if (!started.add(run.id())) {
                            oneHasWaited.countDown();
                        }
                    }
                })
                .build();
        nodes.add(node);
        node.start();
    }
}
