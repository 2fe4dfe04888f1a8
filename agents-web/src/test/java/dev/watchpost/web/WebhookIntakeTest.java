package dev.watchpost.web;

import static dev.watchpost.web.Delivery.SECRET;
import static dev.watchpost.web.Delivery.STANDARD_SECRET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.testsupport.Logs;
import dev.watchpost.webhook.WebhookReply;
import dev.watchpost.webhook.WebhookResult;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(TestServer.Kind.class)
@Timeout(60)
class WebhookIntakeTest {
    private static final String EVENT = "{\"source\":\"ticket_updated\",\"payload\":{\"ticket\":{\"id\":42}}}";
    private static final int LIMIT = 1 << 20;

    private final TestServer.Kind kind;
    private final RecordingReceiver acme = new RecordingReceiver();
    private final RecordingReceiver globex = new RecordingReceiver();
    private final WebhookIntake intake = WebhookIntake.builder()
            .endpoint("events", WebhookSources.standard(STANDARD_SECRET), acme)
            .endpoint("github", WebhookSources.gitHub(SECRET), acme)
            .endpoint("globex/events", WebhookSources.standard(Delivery.standardSecret("globex")), globex)
            .endpoint(
                    "quiet",
                    (request, now) -> WebhookResult.ignored("no")
                            .withReply(WebhookReply.text(200, "").withHeader("X-Seen", "1")),
                    acme)
            .endpoint("down", WebhookSources.standard(STANDARD_SECRET), (endpoint, source, request) -> {
                throw new StoreUnavailableException("no connection to db.internal", null);
            })
            .endpoint("broken", WebhookSources.standard(STANDARD_SECRET), (endpoint, source, request) -> {
                throw new IllegalStateException("a bug at db.internal");
            })
            .build();
    private TestServer server;

    WebhookIntakeTest(TestServer.Kind kind) {
        this.kind = kind;
    }

    @BeforeEach
    void start() throws Exception {
        server = TestServer.start(kind, "/watchpost", intake);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/a/b"})
    void takesAnEventUnderAnyMount(String mount) throws Exception {
        try (TestServer mounted = TestServer.start(kind, mount, intake)) {
            HttpResponse<String> response = mounted.post("/webhooks/events/", Delivery.standard("msg_1", EVENT));

            assertThat(response.statusCode()).isEqualTo(200);
            assertThat(response.body())
                    .isEqualTo("{\"status\":\"accepted\",\"events\":[{\"type\":\"ticket_updated\",\"id\":\"msg_1\"}]}");
            assertThat(acme.events()).singleElement().satisfies(event -> {
                assertThat(event.subject()).contains("42");
                assertThat(event.payload()).hasToString("{\"ticket\":{\"id\":42}}");
            });
        }
    }

    @Test
    void oneTenantsSecretOpensOnlyItsOwnEndpoint() throws Exception {
        Delivery delivery = Delivery.standard("globex", "msg_1", Long.toString(Delivery.NOW.getEpochSecond()), EVENT);

        assertThat(server.post("/webhooks/events", delivery).statusCode()).isEqualTo(401);
        assertThat(server.post("/webhooks/globex/events", delivery).statusCode())
                .isEqualTo(200);
        assertThat(acme.events()).isEmpty();
        assertThat(globex.endpoints).containsExactly("globex/events");
    }

    @Test
    void theSignatureIsOverTheRawBytes() throws Exception {
        Delivery delivery = new Delivery(
                Map.of(
                        "X-GitHub-Event",
                        "push",
                        "X-Hub-Signature-256",
                        "sha256=162c105279b86234a6059dfe6c6f409cb2ef64abb32a37c81694327d441530ce"),
                "{\"t\": \"café 🚨\"}");

        assertThat(server.post("/webhooks/github", delivery).statusCode()).isEqualTo(200);
        HttpResponse<String> respaced = server.post("/webhooks/github", delivery.withBody("{\"t\":\"café 🚨\"}"));

        assertThat(respaced.statusCode()).isEqualTo(401);
        assertThat(respaced.body()).contains("bad signature");
        assertThat(acme.events())
                .extracting(event -> event.payload().path("t").asText())
                .containsExactly("café 🚨");
    }

    @Test
    void aFormArrivesUnparsed() throws Exception {
        server.post(
                "/webhooks/github",
                Delivery.gitHub("push", "payload=" + URLEncoder.encode("{\"t\":\"a+b & é\"}", UTF_8)));

        assertThat(acme.events())
                .extracting(event -> event.payload().path("t").asText())
                .containsExactly("a+b & é");
    }

    @Test
    void aBodyOfExactlyTheLimitIsTakenAndOneByteMoreIsNot() throws Exception {
        String full = EVENT + " ".repeat(LIMIT - EVENT.length());

        assertThat(server.post("/webhooks/events", Delivery.standard("msg_1", full))
                        .statusCode())
                .isEqualTo(200);
        assertThat(server.post("/webhooks/events", Delivery.standard("msg_2", full + " "))
                        .statusCode())
                .isEqualTo(413);
        assertThat(acme.last().reason()).contains("the body is larger than the limit of 1048576 bytes");
    }

    @Test
    void aSenderThatGoesOnUploadingStillGetsIts413() throws Exception {
        HttpResponse<String> response = server.send(HttpRequest.newBuilder(server.uri("/webhooks/events"))
                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[12 * LIMIT]))));

        assertThat(response.statusCode()).isEqualTo(413);
        assertThat(response.body()).contains("1048576 bytes");
    }

    @Test
    void aDeclaredLengthIsRefusedBeforeAnyOfTheBodyIsSent() throws Exception {
        URI uri = server.uri("/webhooks/events");
        try (Socket socket = new Socket(uri.getHost(), uri.getPort())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream()
                    .write(("POST " + uri.getPath()
                                    + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000000000\r\n\r\n")
                            .getBytes(UTF_8));

            assertThat(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine())
                    .startsWith("HTTP/1.1 413");
        }
    }

    @Test
    void endlessNestingIsA400() throws Exception {
        HttpResponse<String> response = server.post("/webhooks/events", Delivery.standard("msg_1", "[".repeat(LIMIT)));

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(response.body()).contains("more than 64 levels");
    }

    @Test
    void anOutageAsksForARetryAndNoFailureShowsItsCause() throws Exception {
        HttpResponse<String> down = server.post("/webhooks/down", Delivery.standard("msg_1", EVENT));
        HttpResponse<String> broken = server.post("/webhooks/broken", Delivery.standard("msg_1", EVENT));

        assertThat(down.statusCode()).isEqualTo(503);
        assertThat(down.headers().firstValue("Retry-After")).contains("30");
        assertThat(broken.statusCode()).isEqualTo(500);
        assertThat(down.body() + broken.body()).doesNotContain("db.internal");
    }

    @Test
    void aFailureIsLoggedWithoutItsMessage() throws Exception {
        assertThat(Logs.during(() -> server.post("/webhooks/broken", Delivery.standard("msg_1", EVENT))))
                .contains("/webhooks/broken failed", "IllegalStateException")
                .doesNotContain("db.internal");
    }

    @Test
    void anEmptyReplyKeepsItsHeaders() throws Exception {
        HttpResponse<String> response = server.post("/webhooks/quiet", Delivery.standard("msg_1", ""));

        assertThat(response.body()).isEmpty();
        assertThat(response.headers().firstValue("X-Seen")).contains("1");
    }

    @Test
    void otherPathsAndMethodsReachNoReceiver() throws Exception {
        HttpResponse<String> get = server.send(HttpRequest.newBuilder(server.uri("/webhooks/events")));

        assertThat(get.statusCode()).isEqualTo(405);
        assertThat(get.headers().firstValue("Allow")).contains("POST");
        for (String path : List.of("", "/", "/webhooks/other", "s/webhooks/events", "webhooks/events")) {
            assertThat(server.post(path, Delivery.standard("msg_1", EVENT)).statusCode())
                    .as(path)
                    .isIn(404, 405);
        }
        assertThat(acme.results).isEmpty();
    }

    @Test
    void aSecondHandlerSharesTheMountAndCanStream() throws Exception {
        CompletableFuture<String> second = new CompletableFuture<>();
        WebHandler feed = request -> Optional.of(WebResponse.stream("text/event-stream", out -> {
            out.write(("data: " + request.path() + " " + request.parameter("q").orElseThrow() + "\n").getBytes(UTF_8));
            out.flush();
            out.write(second.join().getBytes(UTF_8));
        }));
        try (TestServer both = TestServer.start(kind, "/watchpost", intake.or(feed))) {
            assertThat(both.post("/webhooks/events", Delivery.standard("msg_1", EVENT))
                            .body())
                    .contains("accepted");
            try (Stream<String> body = TestServer.CLIENT
                    .send(
                            HttpRequest.newBuilder(both.uri("/caf%C3%A9?x&q=a+%26+b"))
                                    .build(),
                            HttpResponse.BodyHandlers.ofLines())
                    .body()) {
                Iterator<String> lines = body.iterator();

                assertThat(lines.next()).isEqualTo("data: /café a & b");
                second.complete("data: later\n");
                assertThat(lines.next()).isEqualTo("data: later");
            } finally {
                second.complete("");
            }
        }
    }
}
