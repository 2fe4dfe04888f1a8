package dev.watchpost.web.console;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.TenantScope;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Silence;
import dev.watchpost.backtest.Backtest;
import dev.watchpost.backtest.BacktestReport;
import dev.watchpost.internal.Json;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.skill.Skill;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.MemoryTools;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.web.TestServer;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowStep;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.support.ui.FluentWait;

/** A console on a hand-cranked runtime. The tenant {@code acme} has one of everything, and {@code other} has nothing. */
abstract class ApiTest {
    /** In all of acme's data, and so in nothing that another tenant may be shown. */
    static final String SECRET = "acme-only";

    static final String OPERATOR_TOKEN = "test-token-of-the-operator";

    @RegisterExtension
    final TestRuntime test = TestRuntime.at(Instant.parse("2025-03-03T12:00:00Z"));

    /** A value of acme's for each name that a path parameter has. */
    final Map<String, String> samples = new HashMap<>();

    TenantScope acme;
    TokenAuthenticator tokens;
    OperatorConsole console;
    TestServer server;
    ApiClient stranger;
    ApiClient viewer;
    ApiClient operator;
    ApiClient outsider;

    @BeforeEach
    void startConsole() throws Exception {
        ScriptedModel model = ScriptedModel.reacting(turn ->
                turn.index() == 0 && Json.parse(turn.input()).has("trigger_event")
                        ? call(
                                "alert_conversation",
                                Map.of(
                                        "conversationId",
                                        Json.parse(turn.input())
                                                .at("/trigger_event/payload/ticket/id")
                                                .asText(),
                                        "tag",
                                        "stale",
                                        "title",
                                        SECRET + " ticket"))
                        : say("Told " + SECRET));
        AgentRuntime runtime =
                test.start(builder -> configure(builder.model(model).tools(AlertTools.create(), MemoryTools.create())));
        acme = runtime.tenant("acme");
        fill();
        tokens = TokenAuthenticator.builder()
                .token(OPERATOR_TOKEN, ConsoleUser.operator("olga").withTenant("acme"))
                .token("test-token-of-the-viewer", ConsoleUser.viewer("vic").withTenant("acme"))
                .token(
                        "test-token-of-the-outsider",
                        ConsoleUser.operator("otto").withTenant("other"))
                .clock(test.clock())
                .build();
        console = OperatorConsole.builder(runtime)
                .authenticator(tokens)
                .liveStreams(0)
                .build();
        server = TestServer.start(TestServer.Kind.JDK, "/ops", console);
        stranger = new ApiClient(server, Map.of());
        operator = stranger.with("Authorization", "Bearer " + OPERATOR_TOKEN);
        viewer = stranger.with("Authorization", "Bearer test-token-of-the-viewer");
        outsider = stranger.with("Authorization", "Bearer test-token-of-the-outsider");
    }

    /** Adds to the runtime what only one test class needs. */
    void configure(RuntimeBuilder builder) {}

    @AfterEach
    void stopConsole() {
        server.close();
    }

    /** A backtest needs a runtime of its own, so only the tests that read one pay for it. */
    void addBacktest() {
        Instant from = acme.now().minus(Duration.ofDays(3));
        BacktestReport report = acme.backtests()
                .run(Backtest.builder(JdbcStore::temporary)
                        .agents(List.of(acme.agents().get("auditor").definition()))
                        .period(from, acme.now())
                        .zone(ZoneOffset.ofHours(13))
                        .events(List.of(Event.of("ticket_updated", Map.of("ticket", Map.of("id", 5)))
                                .withTime(from.plusSeconds(60))))
                        .build());
        acme.backtests().save(report);
        samples.put("backtestId", report.id());
    }

    /** Waits for the backtest or eval, which has a thread of its own. */
    JsonNode endedExperiment() {
        return new FluentWait<>(viewer)
                .withTimeout(Duration.ofSeconds(60))
                .pollingEvery(Duration.ofMillis(20))
                .until(client -> {
                    JsonNode latest = client.get("/api/experiment").json().path("latest");
                    return latest.path("state").asText().equals("running") ? null : latest;
                });
    }

    private void fill() {
        acme.agents()
                .save(
                        AgentDefinition.builder("auditor")
                                .instructions("Audit " + SECRET + " tickets. Be strict. Be brief.")
                                .channel("#alerts")
                                .tools("alert_conversation", "memory")
                                .triggers(
                                        Trigger.event("ticket_updated").withSubject("ticket.id"),
                                        Trigger.cron("0 9 * * 1", ZoneOffset.UTC))
                                .build(),
                        0,
                        SECRET);
        acme.memory("auditor").create("first", "/memories/notes/customers.md", SECRET);
        acme.operations().record(SECRET, "created agent", "auditor", "auditor");
        acme.publish(Event.of("ticket_updated", Map.of("ticket", Map.of("id", 7, "status", "pending"))));
        acme.workflows()
                .save(
                        WorkflowDefinition.builder("notes")
                                .name(SECRET)
                                .steps(WorkflowStep.builder("draft")
                                        .agent("auditor")
                                        .task("Write a note.")
                                        .approval(true))
                                .build(),
                        0,
                        SECRET);
        samples.put("workflow", "notes");
        samples.put("workflowRunId", acme.run("notes"));
        test.clock().advance(Duration.ofMinutes(1));
        samples.put(
                "approvalId", acme.approvals().list(Query.all()).items().get(0).id());
        samples.put(
                "silenceId",
                acme.alerts()
                        .silence(
                                Silence.Scope.of(null, null, "99"), acme.now().plus(Duration.ofDays(1)), SECRET, SECRET)
                        .id());
        acme.skills().save(Skill.of("house-style", SECRET, SECRET), 0, SECRET);
        samples.put("owner", "org");
        samples.put("skill", "house-style");
        test.notifier().canLookUp(false);
        test.notifier().loseNextReply();
        acme.publish(Event.of("ticket_updated", Map.of("ticket", Map.of("id", 42, "status", "open", "title", SECRET))));
        test.clock().advance(Duration.ofMinutes(30));
        samples.put("slug", "auditor");
        samples.put(
                "alertId",
                acme.alerts()
                        .list(Query.all().state(DeliveryState.NEEDS_OPERATOR))
                        .items()
                        .get(0)
                        .id());
        // Nothing advances the clock from here on, so this run stays queued.
        samples.put("runId", acme.run("auditor"));
    }
}
