package dev.watchpost.benchmarks.pipeline;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.benchmarks.Checks;
import dev.watchpost.benchmarks.Figure;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.tools.SqlData;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.Trigger;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.openjdk.jmh.util.ListStatistics;

/** How long one agent's event waits for its run while another agent of the same tenant has a backlog, against when idle. */
final class FairWait implements AutoCloseable {
    private static final int BACKLOG = 20_000;
    private static final int PUBLISHED_TOGETHER = 1_000;
    private static final Duration BETWEEN_EVENTS = Duration.ofMillis(20);

    private final BlockingQueue<Long> finishedAt = new LinkedBlockingQueue<>();
    private final AgentRuntime runtime;

    FairWait(DataSource pool) {
        WatchpostEngine.createTickets(pool);
        // Its work is in Java, so that no screen can end it and each of its events needs a worker.
        AgentDefinition bulk = AgentDefinition.builder("bulk")
                .triggers(Trigger.event("edited"))
                .build();
        runtime = AgentRuntime.builder()
                .store(JdbcStore.of(pool))
                .notifier(new RecordingNotifier())
                .data(SqlData.readOnly(pool).allow("q_tickets").build())
                .agents(AgentFiles.parse("watcher.md", WatchpostEngine.AGENT.formatted("0s")), new Idle(bulk))
                .listener(new RunListener() {
                    @Override
                    public void runFinished(Run run) {
                        if (run.agent().equals("watcher")) {
                            finishedAt.add(System.nanoTime());
                        }
                    }
                })
                .build();
        runtime.start();
    }

    /** The median wait behind the backlog, as a multiple of that when idle. */
    Figure measure(int events) {
        medianWait(0, 3 * events);
        double idle = medianWait(3 * events, events);
        for (int from = 0; from < BACKLOG; from += PUBLISHED_TOGETHER) {
            runtime.publishAll(IntStream.range(from, from + PUBLISHED_TOGETHER)
                    .mapToObj(id -> Event.of("edited", Map.of()).withSubject(id))
                    .toList());
        }
        double behind = medianWait(4 * events, events);
        Checks.same(
                "most of the backlog outlasted the measurement",
                true,
                runtime.health().queuedRuns() > BACKLOG / 2);
        return Figure.single(behind / idle);
    }

    private double medianWait(int first, int events) {
        return new ListStatistics(IntStream.range(first, first + events)
                        .mapToDouble(this::waitOf)
                        .toArray())
                .getPercentile(50);
    }

    private double waitOf(int item) {
        try {
            TimeUnit.NANOSECONDS.sleep(BETWEEN_EVENTS.toNanos());
            long start = System.nanoTime();
            runtime.publish(WatchpostEngine.event(item, item));
            return (double) (finishedAt.take() - start);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        runtime.close();
    }

    private record Idle(AgentDefinition definition) implements Agent {
        @Override
        public String run(AgentContext context) {
            return "";
        }
    }
}
