package dev.watchpost.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.TenantScope;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.slack.LoopbackSocketMode.Link;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.webhook.WebhookReceiver;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A real WebSocket on loopback, in front of the real runtime. */
class SlackSocketModeTest {
    @RegisterExtension
    final TestRuntime test = TestRuntime.at(Instant.parse("2026-03-02T14:00:00Z"));

    private final LoopbackSocketMode slack = new LoopbackSocketMode();
    private final List<SlackSocketMode> nodes = new ArrayList<>();
    private final CountDownLatch arrived = new CountDownLatch(1);
    private final CompletableFuture<Void> storeAnswers = new CompletableFuture<>();
    private AgentRuntime runtime;

    @BeforeEach
    void startRuntime() {
        runtime = test.start(builder -> builder.agents(new Agent() {
            @Override
            public AgentDefinition definition() {
                return AgentDefinition.builder("watcher").channel("#alerts").build();
            }

            @Override
            public String run(AgentContext context) {
                return context.alerts().alert("42", "stale", "Stale", "").detail();
            }
        }));
    }

    @AfterEach
    void stop() {
        storeAnswers.complete(null);
        nodes.forEach(SlackSocketMode::close);
        slack.close();
    }

    @Test
    void anEventIsAcknowledgedOnlyOnceItIsStoredAndHoldsUpNoOther() throws Exception {
        connect(builder().receiver(slowFor("Ev1")));
        Link link = slack.accept().hello();

        link.deliver("e1", "events_api", event("Ev1", "T1"));
        arrived.await();
        link.deliver("e2", "events_api", event("Ev2", "T1"));
        link.expectAcknowledged("e2");
        assertThat(stored(runtime)).containsExactly("slack:Ev2");

        storeAnswers.complete(null);
        link.expectAcknowledged("e1");
        assertThat(stored(runtime)).containsExactly("slack:Ev1", "slack:Ev2");
    }

    @Test
    void whatCouldNotBeStoredIsLeftForSlackToSendAgain() throws Exception {
        SlackSocketMode node = connect(builder().receiver((endpoint, source, request) -> {
            if (arrived.getCount() > 0) {
                arrived.countDown();
                throw new StoreUnavailableException("down", null);
            }
            return runtime.receive(endpoint, source, request);
        }));
        Link link = slack.accept().hello();

        link.deliver("first", "events_api", event("Ev1", "T1"));
        arrived.await();
        link.deliver("again", "events_api", event("Ev1", "T1"));

        link.expectAcknowledged("again");
        node.close();
        assertThat(link.received).isEmpty();
        assertThat(stored(runtime)).containsExactly("slack:Ev1");
    }

    @Test
    void aPressThatReachesTwoNodesIsAppliedOnce() throws Exception {
        test.run("watcher");
        connect(builder());
        Link one = slack.accept().hello();
        connect(builder().receiver(test.start(builder -> {})));
        Link other = slack.accept().hello();
        String press = """
                {"type": "block_actions", "user": {"id": "U1"}, "team": {"id": "T1"}, "actions": [{"action_ts": "1.2",
                 "block_id": "watchpost:%s", "action_id": "watchpost_assign", "selected_user": "U2"}]}""".formatted(test.notifier().posted().get(0).id());

        one.deliver("p1", "interactive", press);
        other.deliver("p2", "interactive", press);
        one.expectAcknowledged("p1");
        other.expectAcknowledged("p2");

        assertThat(runtime.alerts().review(42).assignee()).hasValue("U2");
        assertThat(runtime.explain(42))
                .filteredOn(entry -> entry.outcome() == TrailEntry.Outcome.ASSIGNED)
                .hasSize(1);
    }

    @Test
    void aConnectionThatSlackReplacesServesUntilTheNextStandsAndItsWorkIsDone() throws Exception {
        SlackSocketMode node = connect(builder().receiver(slowFor("Ev1")));
        Link old = slack.accept().hello();

        old.disconnect("warning");
        Link next = slack.accept();
        old.deliver("e1", "events_api", event("Ev1", "T1"));
        arrived.await();
        assertThat(node.problem()).isEmpty();
        next.hello().deliver("e2", "events_api", event("Ev2", "T1"));
        next.expectAcknowledged("e2");
        storeAnswers.complete(null);

        old.expectAcknowledged("e1");
        old.expectClosed();
    }

    @Test
    void itConnectsAgainWhateverWentWrong() throws Exception {
        slack.nextAnswers.addAll(List.of(
                "<html>",
                "{\"ok\":true}",
                "{\"ok\":false,\"error\":\"internal_error\"}",
                "{\"ok\":true,\"url\":\"" + slack.socketUrl("/spent") + "\"}"));
        SlackSocketMode node = connect(builder());

        Link first = slack.accept();
        assertThat(node.problem()).hasValue("the connection failed (HTTP 401)");
        first.hello().socket.close(1011, "bye");
        Link second = slack.accept();
        assertThat(node.problem()).hasValue("Slack closed the connection, with code 1011");
        second.hello().disconnect("link_disabled");
        Link third = slack.accept();
        assertThat(node.problem()).hasValue("Socket Mode is switched off in the app's settings");
        third.hello().deliver("e1", "events_api", event("Ev1", "T1"));

        third.expectAcknowledged("e1");
        await(() -> node.problem().isEmpty());
    }

    @Test
    void aConnectionThatIsNeverGreetedIsGivenUp() throws Exception {
        SlackSocketMode node = connect(builder().timing(Duration.ofMillis(700), Duration.ofMillis(2)));

        slack.accept().expectClosed();

        await(() -> node.problem().equals(Optional.of("Slack sent no hello")));
    }

    @Test
    void aWrongTokenIsNamedButNotShown() {
        SlackSocketMode node = connect(builder().appToken("xapp-revoked"));

        await(() -> node.problem().orElseThrow().contains("invalid_auth"));
        assertThat(node.problem().orElseThrow()).doesNotContain("xapp-revoked");
        assertThatThrownBy(() -> builder().appToken("xoxb-bot")).hasMessageContaining("app-level token");
    }

    @Test
    void whatCannotBeUsedIsAcknowledgedAndEndsNothing() throws Exception {
        connect(builder());
        Link link = slack.accept().hello();

        link.socket.send("not JSON");
        link.deliver("c1", "slash_commands", "{\"command\":\"/help\"}");

        link.expectAcknowledged("c1");
        assertThat(runtime.explain(42)).extracting(TrailEntry::outcome).containsExactly(TrailEntry.Outcome.BAD_REQUEST);
    }

    @Test
    void eachWorkspaceMayBeAnotherTenant() throws Exception {
        connect(builder().receiverPerTeam(Map.of("T1", runtime.tenant("acme"))::get));
        Link link = slack.accept().hello();

        link.deliver("e1", "events_api", event("Ev1", "T1"));
        link.expectAcknowledged("e1");
        link.deliver("e2", "events_api", event("Ev2", "T2"));
        link.expectAcknowledged("e2");

        assertThat(stored(runtime.tenant("acme"))).containsExactly("slack:Ev1");
        assertThat(stored(runtime)).isEmpty();
    }

    @Test
    void closingFinishesWhatHasArrived() throws Exception {
        SlackSocketMode node = connect(builder().receiver(slowFor("Ev1")));
        Link link = slack.accept().hello();
        link.deliver("e1", "events_api", event("Ev1", "T1"));
        arrived.await();

        CompletableFuture<Void> closing = CompletableFuture.runAsync(node::close);
        await(() -> node.problem().equals(Optional.of("it has been closed")));
        storeAnswers.complete(null);

        link.expectAcknowledged("e1");
        link.expectClosed();
        closing.get();
        assertThatThrownBy(node::start).isInstanceOf(IllegalStateException.class);
    }

    private SlackSocketMode.Builder builder() {
        return SlackSocketMode.builder()
                .appToken(LoopbackSocketMode.TOKEN)
                .baseUrl(slack.baseUrl())
                .receiver(runtime)
                .timing(Duration.ofSeconds(20), Duration.ofMillis(2));
    }

    private SlackSocketMode connect(SlackSocketMode.Builder builder) {
        SlackSocketMode node = builder.build();
        nodes.add(node);
        node.start();
        return node;
    }

    /** The runtime, behind a store that takes its time over one event. */
    private WebhookReceiver slowFor(String eventId) {
        return (endpoint, source, request) -> {
            if (new String(request.body(), UTF_8).contains(eventId)) {
                arrived.countDown();
                storeAnswers.join();
            }
            return runtime.receive(endpoint, source, request);
        };
    }

    private static String event(String id, String team) {
        return """
                {"type": "event_callback", "event_id": "%s", "team_id": "%s",
                 "event": {"type": "message", "channel": "C1", "user": "U1", "ts": "1.1", "text": "Hello"}}""".formatted(id, team);
    }

    private static List<String> stored(TenantScope tenant) {
        return tenant.events(Query.all()).items().stream()
                .map(event -> event.id().orElseThrow())
                .toList();
    }

    private static void await(BooleanSupplier condition) {
        long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as("the time left").isPositive();
            LockSupport.parkNanos(1_000_000);
        }
    }
}
