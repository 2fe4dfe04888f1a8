package dev.watchpost.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.SendResult;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.LoopbackSlack.Fault;
import dev.watchpost.testkit.SlackMessage;
import dev.watchpost.testsupport.IdleClosingServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlackSendTest extends SlackTestBase {
    @ParameterizedTest
    @ValueSource(strings = {"#alerts", "alerts", " #Alerts ", "C1000000"})
    void postsToAChannelHoweverItIsTyped(String typed) {
        String id = send(alertTo(typed));

        assertThat(id).isEqualTo(channel + ":" + last().ts());
        assertThat(slack.calls(POST).get(0).arguments())
                .containsEntry("parse", "none")
                .containsEntry("unfurl_links", "false")
                .containsEntry("unfurl_media", "false")
                .doesNotContainKey("link_names");
    }

    @Test
    void aMissingChannelIsRejectedOnceAndWorksWhenMended() {
        Notification alert = alertTo("#missing").build();

        assertThat(notifier.send(alert))
                .isInstanceOfSatisfying(
                        SendResult.Rejected.class,
                        rejected -> assertThat(rejected.reason())
                                .contains("channel_not_found for #missing", "invite the app"));
        assertThat(slack.calls(POST)).hasSize(1);

        slack.addChannel("#missing");
        assertThat(notifier.send(alert)).isInstanceOf(SendResult.Sent.class);
        assertThat(slack.messages()).hasSize(1);
    }

    @Test
    void aRateLimitPassesOnHowLongToWait() {
        slack.rateLimitNext(POST, Duration.ofSeconds(7));

        assertThat(notifier.send(alert().build()))
                .isEqualTo(new SendResult.Retry(Duration.ofSeconds(7), "chat.postMessage: Slack answered HTTP 429"));
        assertThat(slack.calls(POST)).hasSize(1);
        assertThat(slack.messages()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "RATE_LIMITED,Retry,0",
        "LOST_REQUEST,Unknown,0",
        "UNAVAILABLE,Unknown,0",
        "LOST_REPLY,Unknown,1",
        "SERVER_ERROR,Unknown,1",
        "INTERNAL_ERROR,Unknown,1",
        "GARBLED_REPLY,Unknown,1"
    })
    void noFaultMakesASecondRequest(Fault fault, String outcome, int posted) {
        send(alert());
        slack.failNext(fault);

        assertThat(notifier.send(alert().build()).getClass().getSimpleName()).isEqualTo(outcome);
        assertThat(slack.calls(POST)).hasSize(2);
        assertThat(slack.messages()).hasSize(1 + posted);
    }

    @Test
    void aReplyThatNeverComesIsUnknown() {
        send(alert());
        slack.failNext(Fault.HANG);

        assertThat(notifier().callTimeout(Duration.ofSeconds(1)).build().send(alert().build()))
                .isInstanceOf(SendResult.Unknown.class);
    }

    @ParameterizedTest
    @CsvSource({
        "ratelimited,Retry",
        "request_timeout,Retry",
        "org_login_required,Retry",
        "token_revoked,Rejected",
        "missing_scope,Rejected",
        "is_archived,Rejected",
        "not_in_channel,Rejected",
        "restricted_action_read_only_channel,Rejected",
        "invalid_blocks,Rejected",
        "team_not_found,Rejected",
        "accesslimited,Rejected",
        "access_denied,Rejected",
        "app_access_restricted,Rejected",
        "enterprise_is_restricted,Rejected",
        "message_limit_exceeded,Rejected",
        "two_factor_setup_required,Rejected",
        "slack_connect_file_link_sharing_blocked,Rejected",
        "invalid_form_data,Rejected",
        "fatal_error,Unknown",
        "service_unavailable,Unknown",
        "never_heard_of_it,Unknown"
    })
    void sortsErrorCodes(String code, String outcome) {
        slack.refuseNext(POST, code);

        assertThat(notifier.send(alert().build()).toString())
                .startsWith(outcome)
                .contains(code);
    }

    @ParameterizedTest
    @CsvSource({
        "503,99999999999,Unknown",
        "429,99999999999,Retry[after=PT5S",
        "429,soon,Retry[after=PT5S",
        "408,0,Retry[after=PT1S",
        "307,0,Unknown"
    })
    void anOddReplyFromAProxyIsStillOneAttempt(int status, String retryAfter, String outcome) throws IOException {
        HttpServer proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        AtomicInteger requests = new AtomicInteger();
        proxy.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().set("Retry-After", retryAfter);
            exchange.getResponseHeaders().set("Location", "/again");
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        proxy.start();
        try {
            String base = "http://localhost:" + proxy.getAddress().getPort();

            assertThat(notifier().baseUrl(base).build().send(alert().build()).toString())
                    .startsWith(outcome);
            assertThat(requests).hasValue(1);
        } finally {
            proxy.stop(0);
        }
    }

    @Test
    void aWrongBaseUrlIsRejected() {
        assertThat(notifier()
                        .baseUrl(slack.baseUrl().replace("/api/", "/elsewhere"))
                        .build()
                        .send(alert().build()))
                .isEqualTo(new SendResult.Rejected("chat.postMessage: Slack answered HTTP 404"));
    }

    @Test
    void aRefusedConnectionIsARetryEvenRightAfterASend() {
        send(alert());
        slack.refuseConnections();
        assertThat(notifier.send(alert().build())).isInstanceOf(SendResult.Retry.class);

        slack.acceptConnections();
        send(alert());
        assertThat(slack.messages()).hasSize(2);
    }

    @Test
    void aServerThatClosesIdleConnectionsGetsEachPostOnce() throws IOException {
        try (var server = new IdleClosingServer(url -> "{\"ok\":true,\"channel\":\"C1\",\"ts\":\"1.2\"}")) {
            SlackNotifier patient = notifier().baseUrl(server.url()).build();

            assertThat(List.of(patient.send(alert().build()), patient.send(alert().build())))
                    .containsOnly(new SendResult.Sent("C1:1.2"));
            assertThat(server.requests()).hasSize(2);
        }
    }

    @Test
    void opensADirectConversationOnce() {
        String direct = slack.addPerson("U01");
        slack.failNext("conversations.open", Fault.LOST_REPLY);

        assertThat(notifier.send(alertTo("U01").build())).isInstanceOf(SendResult.Retry.class);
        assertThat(shown(alertTo("U01")).channel()).isEqualTo(direct);
        assertThat(shown(alertTo("@U01")).channel()).isEqualTo(direct);
        assertThat(slack.calls("conversations.open")).hasSize(2);
        assertThat(notifier.send(alertTo("U02").build()).toString())
                .startsWith("Rejected")
                .contains("user_not_found");
        assertThat(notifier.send(alertTo("@dana").build()).toString())
                .startsWith("Rejected")
                .contains("member id");
    }

    @Test
    void aReplyToAReplyJoinsTheSameThread() {
        String first = send(alert());
        String root = last().ts();
        String reply = send(alert().thread(first));

        assertThat(shown(alert().thread(reply)).threadTs()).contains(root);
        assertThat(notifier.update(reply, alert().title("Changed").build())).isEqualTo(new SendResult.Sent(reply));
        assertThat(slack.messages())
                .extracting(SlackMessage::title)
                .containsExactly("Stale ticket", "Changed", "Stale ticket");
    }

    @Test
    void anUpdateOfNoMessageIsRejected() {
        assertThat(notifier.update(channel + ":1.000001", alert().build()).toString())
                .startsWith("Rejected")
                .contains("message_not_found");
        assertThat(notifier.update("message-1", alert().build()))
                .isEqualTo(new SendResult.Rejected("message-1 is not the id of a Slack message"));
    }

    @Test
    void eachTenantHasItsTokenAndNoReasonShowsOne() {
        SlackNotifier shared = notifier()
                .tokenPerTenant(tenant -> switch (tenant) {
                    case "acme" -> LoopbackSlack.TOKEN + "\n";
                    case "revoked" -> "xoxb-SECRET";
                    case "mangled" -> "xoxb-SECRET\nX: é";
                    case "vault-down" -> throw new IllegalStateException("SECRET");
                    default -> null;
                })
                .build();

        List<SendResult> results = Stream.of("acme", "revoked", "mangled", "vault-down", "stranger")
                .map(tenant -> shared.send(Notification.builder(Notification.Kind.ALERT, tenant, tenant, "#alerts")
                        .title("Hi")
                        .build()))
                .toList();

        assertThat(results)
                .extracting(result -> result.getClass().getSimpleName())
                .containsExactly("Sent", "Rejected", "Rejected", "Retry", "Rejected");
        assertThat(results.toString()).doesNotContain("SECRET");
    }

    @Test
    void refusesBadSettingsByName() {
        assertThatThrownBy(() -> SlackNotifier.builder().build()).hasMessageContaining("Slack token");
        assertThatThrownBy(() -> notifier().token(null)).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> notifier().token("xoxb-SE CRET"))
                .hasMessageContaining("Slack token")
                .hasMessageNotContaining("CRET");
        assertThatThrownBy(() -> notifier().baseUrl("api")).hasMessageContaining("baseUrl");
        assertThatThrownBy(() -> notifier().callTimeout(Duration.ZERO)).hasMessageContaining("callTimeout");
        assertThatThrownBy(() -> notifier().pace(Duration.ofSeconds(-1))).hasMessageContaining("pace");
    }

    @Test
    void aMessageForANotifierThatThisNodeLacksIsLeftForAnother() {
        assertThat(notifier.send(alertTo("pagerduty:support").build())).isInstanceOf(SendResult.Retry.class);
        assertThat(slack.calls(POST)).isEmpty();
    }
}
