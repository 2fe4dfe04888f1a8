package dev.watchpost.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.LoopbackSlack.Fault;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tools.SqlData;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.TrailEntry.Outcome;
import dev.watchpost.web.JdkHttpHandler;
import dev.watchpost.web.WebhookIntake;
import dev.watchpost.web.WebhookSources;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlite.SQLiteDataSource;

/** A signed request goes in over HTTP, through the real runtime and store, and out over HTTP to a loopback Slack. */
class WebhookToSlackTest {
    private static final String POST = "chat.postMessage";
    private static final String ACME_KEY = "made-up key of the default tenant";
    private static final String GLOBEX_KEY = "made-up key of the tenant globex";
    private static final String OPEN = """
            {"source": "ticket_updated", "payload": {"ticket": {"id": 42, "status": "open"}}}""";
    private static final String AGENT = """
            ---
            channel: "#alerts"
            model: none
            triggers:
              - event: ticket_updated
                subject: ticket.id
                where: {ticket.status: open}
            watch:
              - tag: needs-owner
                title: "No owner: {title}"
                sql: SELECT t.id AS subject, t.title FROM tickets t WHERE {{subject t.id}}
            ---
            Alert on open tickets.
            """;

    private final SimulatedClock clock = SimulatedClock.at(Instant.parse("2026-03-02T14:00:00Z"));
    private final LoopbackSlack slack = LoopbackSlack.start(clock);
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private AgentRuntime runtime;
    private HttpServer server;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        SQLiteDataSource tickets = new SQLiteDataSource();
        tickets.setUrl("jdbc:sqlite:" + folder.resolve("tickets.db"));
        try (Connection connection = tickets.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE tickets (id INTEGER PRIMARY KEY, title TEXT)");
            statement.execute("INSERT INTO tickets VALUES (42, 'Wire late <!channel>'), (43, 'Card lost')");
        }
        runtime = AgentRuntime.builder()
                .store(JdbcStore.sqlite(folder.resolve("watchpost.db")))
                .notifier(SlackNotifier.builder()
                        .token(LoopbackSlack.TOKEN)
                        .baseUrl(slack.baseUrl())
                        .build())
                .data(SqlData.readOnly(tickets).allow("tickets").build())
                .agents(AgentFiles.parse("owners.md", AGENT))
                .clock(clock)
                .build();
        runtime.start();

        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(
                "/",
                new JdkHttpHandler(WebhookIntake.builder()
                        .endpoint("events", WebhookSources.standard(base64(ACME_KEY.getBytes(UTF_8))), runtime)
                        .endpoint(
                                "globex/events",
                                WebhookSources.standard(base64(GLOBEX_KEY.getBytes(UTF_8))),
                                runtime.tenant("globex"))
                        .build()));
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
        runtime.close();
        slack.close();
    }

    @Test
    void aDeliveryAndItsRedeliveryMakeOneRunAndOneMessage() throws Exception {
        slack.addChannel("#alerts");

        assertThat(deliver("d1", OPEN).statusCode()).isEqualTo(200);
        assertThat(runtime.events(Query.all()).items())
                .as("committed before the reply")
                .hasSize(1);
        assertThat(deliver("d1", OPEN).statusCode()).isEqualTo(200);
        clock.advance(Duration.ofMinutes(1));

        assertThat(runtime.runs().list(Query.all()).items()).hasSize(1);
        assertThat(slack.messages()).singleElement().satisfies(message -> {
            assertThat(message.title()).isEqualTo("No owner: Wire late <!channel>");
            assertThat(message.mentions()).isEmpty();
        });
        assertThat(trail()).contains(Outcome.RECEIVED, Outcome.DUPLICATE, Outcome.SENT);
    }

    @Test
    void whatStartsNoRunIsExplained() throws Exception {
        assertThat(deliver("events", GLOBEX_KEY, "d1", OPEN).statusCode()).isEqualTo(401);
        assertThat(deliver("d2", "{\"payload\": {}}").statusCode()).isEqualTo(400);
        assertThat(deliver("d3", OPEN.replace("open", "solved")).statusCode()).isEqualTo(200);
        clock.advance(Duration.ofMinutes(1));

        assertThat(runtime.runs().list(Query.all()).items()).isEmpty();
        assertThat(trail()).contains(Outcome.BAD_SIGNATURE, Outcome.BAD_REQUEST, Outcome.CONDITION_FAILED);

        assertThat(deliver("d4", OPEN + " ".repeat(1 << 20)).statusCode()).isEqualTo(413);
        assertThat(runtime.explainEvent("d4")).anyMatch(entry -> entry.detail().contains("larger than the limit"));
    }

    @Test
    void anEndpointFeedsOnlyItsTenant() throws Exception {
        slack.addChannel("#alerts");

        deliver("globex/events", GLOBEX_KEY, "d1", OPEN);
        clock.advance(Duration.ofMinutes(1));

        assertThat(runtime.tenant("globex").tags(42)).containsExactly("owners/needs-owner");
        assertThat(runtime.events(Query.all()).items()).isEmpty();
        assertThat(runtime.tags(42)).isEmpty();
    }

    @Test
    void aRuntimeThatHasClosedAsksForARetry() throws Exception {
        runtime.close();

        HttpResponse<String> response = deliver("d1", OPEN);

        assertThat(response.statusCode()).isEqualTo(503);
        assertThat(response.headers().firstValue("Retry-After")).isPresent();
    }

    @ParameterizedTest
    @CsvSource({"LOST_REPLY,1", "SERVER_ERROR,1", "LOST_REQUEST,2"})
    void anUnknownOutcomeEndsInOneMessage(Fault fault, int posts) throws Exception {
        slack.addChannel("#alerts");
        slack.failNext(fault);

        deliver("d1", OPEN);
        clock.advance(Duration.ofHours(1));

        assertThat(slack.calls(POST)).hasSize(posts);
        assertThat(slack.messages()).hasSize(1);
        assertThat(trail()).contains(Outcome.SENT);
    }

    @Test
    void aMissingChannelFailsVisiblyAndTheNextRunAlerts() throws Exception {
        deliver("d1", OPEN);
        clock.advance(Duration.ofHours(1));

        assertThat(slack.calls(POST)).hasSize(1);
        assertThat(runtime.explain(42))
                .anyMatch(entry -> entry.outcome() == Outcome.DELIVERY_FAILED
                        && entry.detail().contains("channel_not_found"));

        slack.addChannel("#alerts");
        deliver("d2", OPEN);
        clock.advance(Duration.ofMinutes(1));

        assertThat(slack.messages()).hasSize(1);
    }

    @Test
    void aRateLimitHoldsBackEveryMessageToTheChannel() throws Exception {
        slack.addChannel("#alerts");
        slack.rateLimitNext(POST, Duration.ofSeconds(7));

        deliver("d1", OPEN);
        deliver("d2", OPEN.replace("42", "43"));
        clock.advance(Duration.ofMinutes(1));

        List<Instant> times =
                slack.calls(POST).stream().map(LoopbackSlack.Call::at).toList();
        assertThat(times).hasSize(3);
        assertThat(times.get(1)).isAfterOrEqualTo(times.get(0).plusSeconds(7));
        assertThat(times.get(2)).isAfterOrEqualTo(times.get(1).plusSeconds(1));
        assertThat(slack.messages()).hasSize(2);
    }

    private List<Outcome> trail() {
        return runtime.explain(42).stream().map(TrailEntry::outcome).toList();
    }

    private HttpResponse<String> deliver(String id, String body) throws Exception {
        return deliver("events", ACME_KEY, id, body);
    }

    private HttpResponse<String> deliver(String endpoint, String key, String id, String body) throws Exception {
        String time = Long.toString(clock.instant().getEpochSecond());
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://localhost:" + server.getAddress().getPort() + "/webhooks/" + endpoint))
                .header("webhook-id", id)
                .header("webhook-timestamp", time)
                .header(
                        "webhook-signature",
                        "v1," + base64(mac.doFinal((id + "." + time + "." + body).getBytes(UTF_8))))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return client.send(request, HttpResponse.BodyHandlers.ofString());
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
