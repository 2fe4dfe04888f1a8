package dev.watchpost.helpdesk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.Notification;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.time.SimulatedClock;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.transaction.support.TransactionTemplate;

/** The whole application on a loopback port, with the testkit's notifier and a hand-cranked clock. */
@Tag("slow")
class HelpDeskApplicationTest {
    private static final String PASSWORD = "made-up password";

    private final SimulatedClock clock = SimulatedClock.at(Instant.parse("2026-03-02T13:00:00Z"));
    private final RecordingNotifier notifier = new RecordingNotifier();
    private final HttpClient client = HttpClient.newHttpClient();

    @TempDir
    Path folder;

    private ConfigurableApplicationContext application;

    private void start(String role) {
        application = new SpringApplicationBuilder(HelpDeskApplication.class)
                .initializers((GenericApplicationContext context) -> {
                    context.registerBean(SimulatedClock.class, () -> clock);
                    context.registerBean(RecordingNotifier.class, () -> notifier, bean -> bean.setPrimary(true));
                })
                .run(
                        "--server.port=0",
                        "--spring.main.banner-mode=off",
                        "--logging.level.root=warn",
                        "--spring.datasource.url=jdbc:sqlite:" + folder.resolve("desk.db"),
                        "--spring.security.user.password=" + PASSWORD,
                        "--spring.security.user.roles=" + role);
    }

    @AfterEach
    void stop() {
        application.close();
    }

    @Test
    void onlyACommittedTicketWakesTheAgentAndItsWorkOutlivesARestart() throws Exception {
        start("OPERATOR");
        assertThat(List.of(open(1), open(2), open(2), open(3))).containsExactly(201, 201, 409, 201);
        assertThat(send("/tickets", "{\"id\": 9}", PASSWORD).statusCode()).isEqualTo(400);
        application.getBean(TransactionTemplate.class).executeWithoutResult(transaction -> {
            application.getBean(TicketService.class).open(new Ticket(4, "acme", "Rolled back"));
            transaction.setRollbackOnly();
        });
        AgentRuntime first = application.getBean(AgentRuntime.class);
        assertThat(first.events(Query.all()).items()).hasSize(3);

        application.close();
        assertThatThrownBy(first::runs).isInstanceOf(StoreUnavailableException.class);
        start("OPERATOR");
        clock.advance(Duration.ofMinutes(1));

        assertThat(notifier.posted())
                .extracting(Notification::title, Notification::body)
                .containsExactly(tuple("A customer has opened 3 tickets", "Wire 1\nWire 2\nWire 3"));
        assertThat(send("/watchpost/api/agents/repeat-contact/runs", "{}", PASSWORD)
                        .statusCode())
                .isBetween(200, 202);
    }

    @Test
    void springSecurityGuardsTheConsoleAndGivesItTheRole() throws Exception {
        start("VIEWER");

        assertThat(send("/watchpost/", null, "wrong").statusCode()).isEqualTo(401);
        assertThat(send("/watchpost/", null, PASSWORD).statusCode()).isEqualTo(200);
        assertThat(send("/watchpost/api/agents", null, PASSWORD).body()).contains("repeat-contact");
        assertThat(send("/watchpost/api/agents/repeat-contact/runs", "{}", PASSWORD)
                        .statusCode())
                .isEqualTo(403);
    }

    private int open(int id) throws Exception {
        String ticket = "{\"id\": " + id + ", \"customer\": \"acme\", \"title\": \"Wire " + id + "\"}";
        return send("/tickets", ticket, PASSWORD).statusCode();
    }

    private HttpResponse<String> send(String path, String json, String password) throws Exception {
        String port = application.getEnvironment().getProperty("local.server.port");
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString(("operator:" + password).getBytes(UTF_8)));
        if (json != null) {
            request.header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(json));
        }
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
