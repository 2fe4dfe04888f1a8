package dev.watchpost.testkit;

import dev.watchpost.AgentRuntime;
import dev.watchpost.Receipt;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.Step;
import dev.watchpost.store.Query;
import dev.watchpost.store.Store;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.trigger.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/**
 * The real runtime on a temporary SQLite file and a hand-cranked clock, with a {@link RecordingNotifier}. Nothing
 * happens until the test runs an agent, publishes or advances the clock. When a test fails, its runs' steps are printed.
 * Keep it in an instance field with {@code @RegisterExtension}, so that each test gets its own. Not thread-safe.
 */
public final class TestRuntime implements AfterEachCallback, TestExecutionExceptionHandler {
    private static final int RUNS_PRINTED = 10;

    private final SimulatedClock clock;
    private final RecordingNotifier notifier = new RecordingNotifier();
    private final Map<String, StringBuilder> histories = Collections.synchronizedMap(new LinkedHashMap<>());
    private final List<AgentRuntime> started = new ArrayList<>();
    private Store store = JdbcStore.temporary();
    private Consumer<RuntimeBuilder> configuration = builder -> {};

    private TestRuntime(Instant start) {
        this.clock = SimulatedClock.at(start);
    }

    /** A runtime whose clock will start at this instant. */
    public static TestRuntime at(Instant start) {
        return new TestRuntime(start);
    }

    /** Uses this store, which should be empty, in place of the temporary one. */
    public TestRuntime on(Store store) {
        this.store = store;
        return this;
    }

    /**
     * Starts a runtime whose store, clock and notifier are set already. Called again, it starts another node on the same
     * store and clock.
     */
    public AgentRuntime start(Consumer<RuntimeBuilder> configuration) {
        RuntimeBuilder builder = AgentRuntime.builder()
                .store(store)
                .clock(clock)
                .notifier(notifier)
                .listener(new History());
        configuration.accept(builder);
        AgentRuntime runtime = builder.build();
        runtime.start();
        started.add(runtime);
        this.configuration = configuration;
        return runtime;
    }

    /** Replaces every node with one that is configured as the latest was, and keeps what is stored. */
    public AgentRuntime restart() {
        return restart(configuration);
    }

    /** Replaces every node with one that is configured anew, as a deploy does, and keeps what is stored. */
    public AgentRuntime restart(Consumer<RuntimeBuilder> configuration) {
        List<AgentRuntime> old = List.copyOf(started);
        // Started first, since a temporary store goes with its last runtime.
        AgentRuntime runtime = start(configuration);
        old.forEach(AgentRuntime::close);
        started.removeAll(old);
        return runtime;
    }

    /** The node that was started last. */
    public AgentRuntime runtime() {
        if (started.isEmpty()) {
            throw new IllegalStateException("call start(...) first");
        }
        return started.get(started.size() - 1);
    }

    /** The clock. Advancing it does the work that falls due. */
    public SimulatedClock clock() {
        return clock;
    }

    /** What has been posted, unless the configuration set another notifier. */
    public RecordingNotifier notifier() {
        return notifier;
    }

    /** Has an agent scan, does all the work that is due, and gives the run as it then stands. */
    public Run run(String agent) {
        return run(RunRequest.of(agent));
    }

    /** Queues a run, does all the work that is due, and gives the run as it then stands. */
    public Run run(RunRequest request) {
        String id = runtime().run(request);
        clock.runDue();
        return runtime().runs().get(id);
    }

    /** Publishes an event and does all the work that is due. A run that is debounced waits for the clock. */
    public Receipt publish(Event event) {
        Receipt receipt = runtime().publish(event);
        clock.runDue();
        return receipt;
    }

    /** The default tenant's newest 1,000 runs, oldest first. */
    public List<Run> runs() {
        List<Run> runs =
                new ArrayList<>(runtime().runs().list(Query.all().limit(1000)).items());
        Collections.reverse(runs);
        return runs;
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        List<StringBuilder> all = List.copyOf(histories.values());
        System.err.println("Runs of " + context.getDisplayName() + ", at " + clock.instant() + ":");
        all.subList(Math.max(0, all.size() - RUNS_PRINTED), all.size()).forEach(System.err::println);
        throw failure;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        started.forEach(AgentRuntime::close);
        started.clear();
    }

    private final class History implements RunListener {
        @Override
        public void runStarted(Run run) {
            add(run, run.toString());
        }

        @Override
        public void stepFinished(Run run, Step step) {
            add(run, "  " + step);
        }

        @Override
        public void runFinished(Run run) {
            add(run, run.toString());
        }

        private void add(Run run, String line) {
            histories
                    .computeIfAbsent(run.id(), unused -> new StringBuilder())
                    .append(line)
                    .append('\n');
        }
    }
}
