package dev.watchpost.it.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.error.ConflictException;
import dev.watchpost.internal.Json;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.llm.OpenAiModel;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.inbox.Screen;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.MemoryTools;
import dev.watchpost.tools.SqlData;
import dev.watchpost.trigger.Event;
import dev.watchpost.web.JdkHttpHandler;
import dev.watchpost.web.WebhookIntake;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookSource;
import dev.watchpost.workflow.WorkflowFiles;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Executors;
import org.sqlite.SQLiteDataSource;

/** A host application in a JVM of its own, there to be killed. It reports what it does on standard output. */
final class CrashNode {
    static final Duration LEASE = Duration.ofSeconds(2);

    /** A tool that is never called: its description tells the model's server which process is asking. */
    static final String NAME_TAG = "name_tag";

    /** The ticket database refuses connections while there is a file of its name with this added. */
    static final String AWAY = ".away";

    /** The first node to screen a batch while there is a file of the tickets' name with this added takes it, and dies. */
    static final String TRAP = ".trap";

    record Nothing() {}

    private static final String WATCHER = """
            ---
            channel: "#alerts"
            triggers: [{event: ticket_updated, subject: ticket.id, debounce: 200ms}]
            tools: [alert_conversation, memory, name_tag]
            limits: {concurrent_runs: 50}
            watch:
              - tag: urgent
                sql: SELECT id AS subject FROM q_tickets t WHERE {{subject t.id}} AND urgent
            ---
            Alert on every row.
            """;

    private static final String WRITER =
            "---\ntools: [name_tag]\nlimits: {concurrent_runs: 50}\n---\nWrite the release note.\n";

    private static final String RELEASE = """
            channel: "#operators"
            triggers: [{event: merged}]
            steps:
              - {name: draft, agent: writer, output_kind: release_note, retry: 5, retry_wait: 1s}
              - {name: polish, agent: writer, output_kind: release_note, retry: 5, retry_wait: 1s}
              - {name: publish, output_kind: release_note, approval: true, destination: "#releases"}
            """;

    private CrashNode() {}

    /** Takes the store's JDBC URL, the tickets' file, the model's and Slack's URLs, and how far the clock is ahead. */
    public static void main(String[] args) throws IOException {
        SQLiteDataSource tickets = new SQLiteDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
                if (isScreening() && new File(args[1] + TRAP).delete()) {
                    Runtime.getRuntime().halt(1);
                }
                if (Files.exists(Path.of(args[1] + AWAY))) {
                    throw new SQLException("connection refused", "08001");
                }
                return super.getConnection();
            }
        };
        tickets.setUrl("jdbc:sqlite:" + args[1]);
        AgentRuntime runtime = AgentRuntime.builder()
                .store(store(args[0]))
                .data(SqlData.readOnly(tickets).allow("q_tickets").build())
                .model(OpenAiModel.builder().model("scripted").baseUrl(args[2]).build())
                .notifier(SlackNotifier.builder()
                        .token(LoopbackSlack.TOKEN)
                        .baseUrl(args[3])
                        .pace(Duration.ofMillis(5))
                        .build())
                .clock(InstantSource.offset(InstantSource.system(), Duration.parse(args[4])))
                .tools(AlertTools.create(), MemoryTools.create())
                .tools(Tool.of(
                        NAME_TAG, String.valueOf(ProcessHandle.current().pid()), Nothing.class, (input, context) -> ""))
                .agents(AgentFiles.parse("watcher.md", WATCHER), AgentFiles.parse("writer.md", WRITER))
                .workflows(WorkflowFiles.parse("release.yaml", RELEASE))
                .operatorChannel("#operators")
                .listener(new Reporter())
                .lease(LEASE)
                .pollInterval(Duration.ofMillis(250))
                .build();
        runtime.start();

        HttpServer server = listen(runtime);
        System.out.println("port " + server.getAddress().getPort());

        // Ends with the test, however that ends.
        System.in.read();
        Runtime.getRuntime().halt(0);
    }

    private static boolean isScreening() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(Screen.class.getName())));
    }

    /** Takes events on a loopback port. */
    static HttpServer listen(AgentRuntime runtime) throws IOException {
        WebhookSource source = (request, now) -> {
            JsonNode body = Json.parse(new String(request.body(), UTF_8));
            if (body.path("type").asText().equals("approve")) {
                approveAll(runtime);
                return WebhookResult.ignored("approved");
            }
            return WebhookResult.accepted(List.of(Event.of(body.path("type").asText(), body)
                    .withId(body.path("id").asText())));
        };
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(
                "/",
                new JdkHttpHandler(WebhookIntake.builder()
                        .endpoint("events", source, runtime)
                        .build()));
        server.setExecutor(Executors.newFixedThreadPool(2));
        server.start();
        return server;
    }

    static void approveAll(AgentRuntime runtime) {
        for (Approval approval : runtime.approvals()
                .list(Query.all().state(Approval.State.PENDING).limit(1000))
                .items()) {
            try {
                runtime.approvals().approve(approval.id(), "reviewer");
            } catch (ConflictException decidedMeanwhile) {
                // A request that timed out may still be at work on another node.
            }
        }
    }

    static JdbcStore store(String url) {
        if (url.startsWith("jdbc:sqlite:")) {
            return JdbcStore.sqlite(Path.of(url.substring("jdbc:sqlite:".length())));
        }
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(8);
        pool.setMinimumIdle(0);
        pool.setConnectionTimeout(2_000);
        return JdbcStore.of(pool);
    }

    private static final class Reporter implements RunListener {
        @Override
        public void runStarted(Run run) {
            // A workflow's own run is taken up again after each step, which is no takeover.
            if (!run.agent().equals("release")) {
                System.out.println("started " + run.id() + " " + System.currentTimeMillis());
            }
        }

        @Override
        public void stepFinished(Run run, Step step) {
            System.out.println("step " + run.id() + " " + step.finishedAt().toEpochMilli());
        }

        @Override
        public void runFinished(Run run) {
            System.out.println(run.reason().orElseThrow() + " " + run.id() + " " + System.currentTimeMillis());
            System.out.println("finished " + run.id() + " " + System.currentTimeMillis());
        }
    }
}
