package dev.watchpost.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.run.Approval;
import dev.watchpost.store.Query;
import dev.watchpost.testsupport.Logs;
import dev.watchpost.web.TestServer;
import dev.watchpost.web.WebRequest;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApiBehaviourTest extends ApiTest {
    @Override
    void configure(RuntimeBuilder builder) {
        Bakery.open(builder).agents(new Agent() {
            @Override
            public AgentDefinition definition() {
                return AgentDefinition.builder("coded").build();
            }

            @Override
            public String run(AgentContext context) {
                return "";
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"coded", Bakery.RECEPTION})
    void anAgentThatIsBoundToTheHostsCodeIsNotCloned(String slug) {
        ApiClient.Reply refusal = operator.post("/api/agents/" + slug + "/clone", Map.of("id", "copy"));

        assertThat(refusal.status()).isEqualTo(400);
        assertThat(refusal.text()).contains("cannot be cloned");
        assertThat(operator.get("/api/agents/" + slug).json().path("clonable").toString())
                .isEqualTo("false");
    }

    @Test
    void spendIsShownToAViewerWhoseDayIsBehindTheBillingZones() {
        assertThat(viewer.get("/api/spend?zone=-13:00").json().findValuesAsText("date"))
                .containsExactly("2025-03-03");
    }

    @Test
    void aBacktestsAlertsAreCountedByTheDaysOfItsZone() {
        addBacktest();

        assertThat(viewer.get("/api/backtests/" + samples.get("backtestId"))
                        .json()
                        .at("/days/0")
                        .toString())
                .isEqualTo("{\"date\":\"2025-03-01\",\"alerts\":1}");
    }

    @Test
    void whatAnAuthenticatorThrowsIsLoggedWithoutItsMessage() throws Exception {
        OperatorConsole broken = OperatorConsole.builder(test.runtime())
                .authenticator(request -> {
                    throw new IllegalStateException("cannot parse the token hunter2");
                })
                .build();
        WebRequest request = WebRequest.of("GET", "/api/agents", null, Map.of(), InputStream.nullInputStream());

        assertThat(Logs.during(() -> broken.handle(request)))
                .contains("IllegalStateException")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @EnumSource(TestServer.Kind.class)
    void isClosedWithoutAnAuthenticatorAndServesItsPageOnEitherServer(TestServer.Kind kind) throws Exception {
        try (TestServer closed = TestServer.start(
                kind, "/a/b", OperatorConsole.builder(test.runtime()).build())) {
            ApiClient client = new ApiClient(closed, operator.headers());

            assertThat(client.get("/api/agents").status()).isEqualTo(401);
            assertThat(client.post("/api/session", Map.of("token", OPERATOR_TOKEN))
                            .status())
                    .isEqualTo(401);
            assertThat(client.get("/").header("Content-Security-Policy"))
                    .contains("default-src 'none'")
                    .doesNotContain("unsafe");
            assertThat(client.get("/assets/vendor/hooks.js").text()).contains("./preact.js");
            assertThat(client.get("/assets/StaticFiles.class").status()).isEqualTo(404);
            assertThat(client.get("").status()).isBetween(301, 308);
        }
    }

    @Test
    void aSessionEndsWithItsTimeOrOnSigningOut() {
        ApiClient first = signIn();
        ApiClient second = signIn();
        assertThat(first.get("/api/session").json().at("/user/name").asText()).isEqualTo("olga");

        first.send("DELETE", "/api/session", "");
        assertThat(List.of(
                        first.get("/api/tools").status(),
                        second.get("/api/tools").status()))
                .containsExactly(401, 200);

        test.clock().advance(Duration.ofHours(12));
        assertThat(second.get("/api/tools").status()).isEqualTo(401);
    }

    @Test
    void aSessionHoldsOnEveryNodeThatHasItsTokenUntilItEndsOnAny() throws Exception {
        ApiClient here = signIn();
        try (TestServer second = anotherNode(OPERATOR_TOKEN);
                TestServer rekeyed = anotherNode("another-token-altogether")) {
            ApiClient there = new ApiClient(second, here.headers());
            String cookie = here.headers().get("Cookie");
            String prolonged = cookie.replaceFirst("-1([0-9]{12})-", "-2$1-");

            assertThat(there.get("/api/session").json().at("/user/name").asText())
                    .isEqualTo("olga");
            assertThat(there.with("Cookie", prolonged).get("/api/tools").status())
                    .isEqualTo(401);
            assertThat(new ApiClient(rekeyed, here.headers()).get("/api/tools").status())
                    .isEqualTo(401);

            there.send("DELETE", "/api/session", "");
            assertThat(here.get("/api/tools").status()).isEqualTo(401);
        }
    }

    private TestServer anotherNode(String token) throws Exception {
        TokenAuthenticator own = TokenAuthenticator.builder()
                .token(token, ConsoleUser.operator("olga").withTenant("acme"))
                .clock(test.clock())
                .build();
        return TestServer.start(
                TestServer.Kind.JDK,
                "/ops",
                OperatorConsole.builder(test.runtime()).authenticator(own).build());
    }

    @Test
    void aWriteNeedsItsOwnOriginAndAJsonBodyOfBoundedSize() {
        String pause = "/api/agents/auditor/pause";
        assertThat(signIn().with("Origin", "http://elsewhere.example")
                        .post(pause, "")
                        .status())
                .isEqualTo(403);
        assertThat(signIn().with("Origin", "http://" + server.uri("").getAuthority())
                        .post(pause, "")
                        .status())
                .isEqualTo(204);
        assertThat(operator.with("Content-Type", "text/plain")
                        .post("/api/agents", "{}")
                        .status())
                .isEqualTo(415);
        assertThat(operator.post("/api/agents", " ".repeat((1 << 20) + 1)).status())
                .isEqualTo(413);
        assertThat(operator.post("/api/agents", "{").status()).isEqualTo(400);
    }

    @Test
    void badInputNamesEachFieldAndAStaleEditChangesNothing() {
        ApiClient.Reply bad = operator.post(
                "/api/agents",
                Map.of(
                        "id",
                        "new",
                        "instructions",
                        "Go.",
                        "triggers",
                        List.of(Map.of("cron", "soon")),
                        "chanel",
                        "#x"));
        assertThat(bad.status()).isEqualTo(400);
        assertThat(bad.json().findValuesAsText("path")).containsExactlyInAnyOrder("triggers[0].cron", "chanel");

        Map<String, String> edit = Map.of("id", "auditor", "instructions", "First.");
        assertThat(operator.send("PUT", "/api/agents/auditor?version=1", edit)
                        .json()
                        .get("author")
                        .asText())
                .isEqualTo("olga");
        assertThat(operator.send(
                                "PUT",
                                "/api/agents/auditor?version=1",
                                Map.of("id", "auditor", "instructions", "Second."))
                        .status())
                .isEqualTo(409);
        assertThat(acme.agents().get("auditor").definition().instructions()).isEqualTo("First.");
    }

    @Test
    void memoryThatTheAgentChangedMeanwhileIsNotOverwritten() {
        Map<String, String> edit =
                Map.of("path", "/memories/notes/customers.md", "content", "New", "previous", "What it used to say");

        assertThat(operator.send("PUT", "/api/agents/auditor/memory", edit).status())
                .isEqualTo(409);
        assertThat(acme.memory("auditor").view("/memories/notes/customers.md")).contains(SECRET);
    }

    @Test
    void blankEditsDoNotApproveTheOriginal() {
        assertThat(operator.post("/api/approvals/" + samples.get("approvalId") + "/approve", Map.of("edits", " "))
                        .status())
                .isEqualTo(400);
        assertThat(acme.approvals().get(samples.get("approvalId")).state()).isEqualTo(Approval.State.PENDING);
    }

    @Test
    void pagesAddUpToTheList() {
        ApiClient.Reply first = viewer.get("/api/runs?limit=2");
        ApiClient.Reply rest =
                viewer.get("/api/runs?cursor=" + first.json().get("next").asText());

        assertThat(first.each("/id")).hasSize(2);
        assertThat(Stream.concat(first.each("/id").stream(), rest.each("/id").stream()))
                .containsExactlyElementsOf(viewer.get("/api/runs").each("/id"));
        assertThat(List.of(
                        "runs?limit=0",
                        "runs?limit=x",
                        "runs?status=odd",
                        "agents?cursor=-1",
                        "days?zone=Mars",
                        "spend?days=0",
                        "trail"))
                .allSatisfy(query ->
                        assertThat(viewer.get("/api/" + query).status()).isEqualTo(400));
    }

    @Test
    void aStreamResumesAfterTheLastStepSeen() {
        String id = acme.runs().list(Query.all().subject("7")).items().get(0).id();

        String events = viewer.with("Last-Event-ID", "2")
                .get("/api/runs/" + id + "/stream")
                .text();

        assertThat(events.lines().filter(line -> line.startsWith("id:"))).containsExactly("id: 3", "id: 4");
        assertThat(events).contains("\"status\":\"succeeded\"").endsWith("event: end\ndata: {}\n\n");
    }

    @Test
    void eachTenantIsShownItsOwnWorkAlone() {
        assertThat(viewer.get("/api/health").json().get("queuedRuns").asInt()).isEqualTo(1);
        assertThat(viewer.get("/api/attention").each("/kind")).containsExactly("approval", "unknown_delivery");
        assertThat(viewer.get("/api/days?days=1").each("/alerts")).containsExactly("1");

        assertThat(outsider.get("/api/health").json().get("queuedRuns").asInt()).isZero();
        assertThat(outsider.get("/api/attention").each("/kind")).isEmpty();
        assertThat(outsider.get("/api/days").each("/runs")).containsOnly("0");
    }

    private ApiClient signIn() {
        String cookie =
                stranger.post("/api/session", Map.of("token", OPERATOR_TOKEN)).header("Set-Cookie");
        assertThat(cookie).contains("HttpOnly", "SameSite=Strict");
        return stranger.with("Cookie", cookie.replaceFirst(";.*", ""));
    }

    @Test
    void theMemoryOfAnAgentInShadowIsItsShadowMemory() {
        AgentVersion live = acme.agents().get("auditor");
        acme.agents()
                .save(live.definition().toBuilder().status(AgentStatus.SHADOW).build(), live.version(), "olga");
        String path = "/memories/core/trial.md";

        operator.send("PUT", "/api/agents/auditor/memory", Map.of("path", path, "content", "New"));

        ApiClient.Reply shown = viewer.get("/api/agents/auditor/memory");
        assertThat(shown.each("/path")).containsExactly(path);
        assertThat(shown.json().get("shadow").asBoolean()).isTrue();
        assertThat(acme.memory("auditor").view(path)).isEmpty();
    }

    @Test
    void undeliveredMessagesAreCountedListedAndResentAllAtOnceForOneTenant() {
        assertThat(viewer.get("/api/health").json().get("undeliveredMessages").asInt())
                .isOne();
        assertThat(viewer.get("/api/undelivered").each("/state")).containsExactly("needs_operator");
        assertThat(outsider.get("/api/undelivered").each("/state")).isEmpty();
        assertThat(operator.post("/api/undelivered/resend", Map.of()).status()).isEqualTo(400);

        assertThat(operator.post("/api/undelivered/resend", Map.of("state", "sent"))
                        .status())
                .isEqualTo(400);

        ApiClient.Reply resent = operator.post("/api/undelivered/resend", Map.of("state", "needs_operator"));

        assertThat(resent.json().get("count").asInt()).isOne();
        assertThat(viewer.get("/api/undelivered").each("/state")).isEmpty();
    }
}
