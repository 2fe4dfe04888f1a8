package dev.watchpost.benchmarks.scale;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.benchmarks.Figure;
import dev.watchpost.benchmarks.Jmh;
import dev.watchpost.benchmarks.Server;
import dev.watchpost.benchmarks.plans.StatementLog;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** What a runtime takes while 500 runs wait for a model, and while it has nothing to do. */
public final class Footprint {
    private Footprint() {}

    public static Map<String, Figure> measure(Jmh jmh) throws IOException, InterruptedException {
        JsonNode waiting =
                Jvm.run(WaitingRuns.class, jmh.smoke() ? "20" : "500").get(0);
        return new TreeMap<>(Map.of(
                "footprint.waiting.heap.mib", Figure.single(waiting.path("heap").asDouble()),
                "footprint.waiting.connections",
                        Figure.single(waiting.path("connections").asDouble()),
                "footprint.idle.queries_per_second", idleQueries(jmh.smoke() ? 1 : 16)));
    }

    private static Figure idleQueries(int seconds) throws IOException, InterruptedException {
        try (Server server = new Server()) {
            StatementLog log = new StatementLog(server.newDatabase(10));
            try (AgentRuntime runtime = AgentRuntime.builder()
                    .store(JdbcStore.of(log.dataSource()))
                    .notifier(new RecordingNotifier())
                    .model(ScriptedModel.of())
                    .agents(AgentFiles.parse(
                            "sleeper.md",
                            "---\ntriggers: [{event: ticket_updated}, {cron: '0 0 29 2 *', zone: UTC}]\n---\nWait."))
                    .build()) {
                runtime.start();
                TimeUnit.SECONDS.sleep(2);
                long before = log.count();
                TimeUnit.SECONDS.sleep(seconds);
                return Figure.single((double) (log.count() - before) / seconds);
            }
        }
    }
}
