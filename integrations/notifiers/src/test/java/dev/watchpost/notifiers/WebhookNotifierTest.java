package dev.watchpost.notifiers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.testkit.NotifierContract;
import dev.watchpost.testsupport.IdleClosingServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The receiver checks signatures with the specification's own library, and drops an id that it has seen. */
class WebhookNotifierTest extends NotifierContract {
    private static final String SECRET =
            "whsec_" + Base64.getEncoder().encodeToString("made up for this test only".getBytes(UTF_8));
    private static final String OTHER =
            "whsec_" + Base64.getEncoder().encodeToString("also made up for this test".getBytes(UTF_8));

    private final Map<String, JsonNode> events = Collections.synchronizedMap(new LinkedHashMap<>());
    private final LoopbackService receiver = new LoopbackService("/hooks/hidden-path") {
        @Override
        int accept(Map<String, List<String>> headers, byte[] body) throws IOException {
            try {
                new Webhook(SECRET).verify(new String(body, UTF_8), HttpHeaders.of(headers, (name, value) -> true));
            } catch (WebhookVerificationException | EmptyWebhookSecretException e) {
                return 401;
            }
            events.putIfAbsent(headers.get("webhook-id").get(0), new ObjectMapper().readTree(body));
            return 204;
        }
    };
    private final Notifier notifier = newNotifier(receiver.url(), Duration.ofSeconds(20));
    private final Notification alert = Notification.builder(Notification.Kind.ALERT, "n1", "acme", "audit")
            .subject("42")
            .tag("sla/breached")
            .title("No reply")
            .details(Map.of("Plan", "Gold"))
            .changedAt(Instant.parse("2026-03-02T09:00:00Z"))
            .build();

    @AfterEach
    void stop() {
        receiver.close();
    }

    @Override
    protected String serviceUrl() {
        return receiver.url();
    }

    @Override
    protected Notifier newNotifier(String url, Duration timeout) {
        return WebhookNotifier.builder()
                .endpoint("audit", URI.create(url), SECRET)
                .timeout(timeout)
                .build();
    }

    @Override
    protected String channel() {
        return "audit";
    }

    @Override
    protected String secret() {
        return "hidden-path";
    }

    @Override
    protected List<String> shown() {
        return events.values().stream()
                .filter(event -> event.path("type").asText().equals("alert.created"))
                .map(event -> event.at("/data/title").asText())
                .toList();
    }

    @Test
    void anAlertIsAnEventUnderItsOwnId() throws IOException {
        notifier.send(alert);

        assertThat(events).isEqualTo(Map.of("n1", new ObjectMapper().readTree("""
                {"type": "alert.created", "timestamp": "2026-03-02T09:00:00Z",
                 "data": {"id": "n1", "tenant": "acme", "severity": "warning", "subject": "42", "tag": "sla/breached",
                   "title": "No reply", "body": "", "link": null, "console_link": null, "details": {"Plan": "Gold"},
                   "assignee": null, "verdict": null, "verdict_by": null}}""")));
    }

    @Test
    void eachChangeIsOneEventEvenIfItUndoesAnother() {
        List<String> owners = List.of("ana", "ben", "ana");
        for (int i = 0; i < owners.size(); i++) {
            Notification changed = alert.toBuilder()
                    .assignee(owners.get(i))
                    .changedAt(Instant.ofEpochSecond(i))
                    .build();
            notifier.update("n1", changed);
            notifier.update("n1", changed);
        }

        assertThat(events.values())
                .allMatch(event -> event.path("type").asText().equals("alert.updated"))
                .map(event -> event.at("/data/assignee").asText())
                .isEqualTo(owners);
    }

    @Test
    void aWrongSecretWaitsToBeMendedAndBothServeWhileOneIsChanged() {
        assertThat(WebhookNotifier.builder()
                        .endpoint("audit", URI.create(receiver.url()), OTHER)
                        .build()
                        .send(alert))
                .isEqualTo(new SendResult.Retry(Duration.ofSeconds(30), "the webhook's endpoint answered HTTP 401"));
        assertThat(WebhookNotifier.builder()
                        .endpoint("audit", URI.create(receiver.url()), OTHER, SECRET)
                        .build()
                        .send(alert))
                .isInstanceOf(SendResult.Sent.class);
    }

    @Test
    void anEndpointThatIsGoneRejectsButSaysNothingOfAnEarlierAttempt() {
        receiver.answerNext(410);
        assertThat(notifier.send(alert)).isInstanceOf(SendResult.Rejected.class);
        receiver.answerNext(410);
        assertThat(notifier.lookUp(alert, Instant.EPOCH)).isInstanceOf(LookUpResult.CannotTell.class);
        receiver.answerNext(502);
        assertThat(notifier.lookUp(alert, Instant.EPOCH)).isInstanceOf(LookUpResult.Retry.class);
    }

    @Test
    void aServerThatClosesIdleConnectionsGetsEachPostOnce() throws IOException {
        try (var server = new IdleClosingServer(url -> "{}")) {
            Notifier patient = newNotifier(server.url(), Duration.ofSeconds(20));

            assertThat(List.of(patient.send(alert), patient.send(alert))).hasOnlyElementsOfType(SendResult.Sent.class);
            assertThat(server.requests()).hasSize(2);
        }
    }
}
