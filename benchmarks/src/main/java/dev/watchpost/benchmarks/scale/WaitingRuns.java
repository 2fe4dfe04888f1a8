package dev.watchpost.benchmarks.scale;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.benchmarks.Checks;
import dev.watchpost.benchmarks.Server;
import dev.watchpost.internal.Json;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.Message;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.Usage;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.trigger.Event;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds runs inside a model call until all of them are there, on a pool of ten, and tells what they take then. */
public final class WaitingRuns {
    private static final int CONNECTIONS = 10;
    private static final int INPUT_CHARS = 20_000;
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private WaitingRuns() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        int runs = Integer.parseInt(args[0]);
        CountDownLatch waiting = new CountDownLatch(runs);
        CompletableFuture<ChatReply> reply = new CompletableFuture<>();
        ChatModel slow = request -> {
            waiting.countDown();
            return reply.join();
        };
        try (Server server = new Server()) {
            HikariDataSource pool = server.newDatabase(CONNECTIONS);
            try (AgentRuntime runtime = AgentRuntime.builder()
                    .store(JdbcStore.of(pool))
                    .notifier(new RecordingNotifier())
                    .model(slow)
                    .agents(AgentFiles.parse(
                            "reader.md",
                            "---\nlimits: {concurrent_runs: " + runs
                                    + "}\ntriggers: [{event: ticket_updated, subject: id}]\n---\nRead the ticket."))
                    .workers(runs)
                    .build()) {
                runtime.start();
                for (int id = 0; id < runs; id++) {
                    runtime.publish(
                            Event.of("ticket_updated", Map.of("id", id, "text", "word ".repeat(INPUT_CHARS / 5))));
                }
                boolean allWait = waiting.await(PATIENCE.toSeconds(), TimeUnit.SECONDS);
                ObjectNode taken = Json.object().put("heap", Jvm.liveHeap()).put("connections", fewestInUse(pool));
                reply.complete(
                        ChatReply.of(new Message.Assistant("Read.", List.of(), null), StopReason.END, Usage.NONE));
                Checks.same("runs that never reached the model", 0L, allWait ? 0 : waiting.getCount());
                Checks.same("whether the runs ended", true, runtime.awaitIdle(PATIENCE));
                Checks.same(
                        "runs that succeeded",
                        runs,
                        runtime.runs()
                                .list(Query.all().state(RunStatus.SUCCEEDED).limit(runs))
                                .items()
                                .size());
                System.out.println(taken);
            }
        }
    }

    /** Polls and heartbeats come and go; a connection that a waiting run held would be in every sample. */
    private static int fewestInUse(HikariDataSource pool) throws InterruptedException {
        int fewest = Integer.MAX_VALUE;
        for (int sample = 0; sample < 20; sample++) {
            fewest = Math.min(fewest, pool.getHikariPoolMXBean().getActiveConnections());
            TimeUnit.MILLISECONDS.sleep(50);
        }
        return fewest;
    }
}
