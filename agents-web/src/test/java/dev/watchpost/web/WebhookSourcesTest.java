package dev.watchpost.web;

import static dev.watchpost.web.Delivery.SECRET;
import static dev.watchpost.web.Delivery.STANDARD_SECRET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.trigger.Event;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookSource;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Zendesk and PostHog bodies here are made up, after those senders' documentation. */
class WebhookSourcesTest {
    private final WebhookSource standard = WebhookSources.standard(STANDARD_SECRET);
    private final WebhookSource zendesk = WebhookSources.zendesk(SECRET);

    private static Event event(Delivery delivery, WebhookSource source) {
        WebhookResult result = delivery.readBy(source);
        assertThat(result.events()).as("%s", result).hasSize(1);
        return result.events().get(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''                                   | must be a JSON object",
                "[]                                   | must be a JSON object",
                "{\"source\":                         | not valid JSON",
                "{} {}                                | not valid JSON",
                "{\"payload\":{}}                     | source: is missing",
                "{\"source\":\" \",\"payload\":{}}    | source: is missing",
                "{\"source\":\"a\"}                   | payload: is missing",
                "{\"source\":\"a\",\"payload\":\"{}\"} | is not an object"
            })
    void aSignedButBadBodyIsA400WithItsCause(String body, String cause) {
        WebhookResult result = Delivery.standard("msg_1", body).readBy(standard);

        assertThat(result.reply().status()).isEqualTo(400);
        assertThat(result.reason().orElseThrow()).contains(cause);
    }

    @Test
    void takesTheBodyThatStandardWebhooksRecommends() {
        Event event = event(Delivery.standard("msg_1", "{\"type\":\"invoice.paid\",\"data\":{\"id\":7}}"), standard);

        assertThat(event.type()).isEqualTo("invoice.paid");
        assertThat(event.id()).contains("msg_1");
        assertThat(event.payload().at("/data/id").asInt()).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"specversion":"1.0","type":"invoice.paid","source":"/billing","data":{"id":7}} | invoice.paid
            {"type":"invoice.paid","source":{"app":"billing"},"payload":{},"data":{"id":7}} | invoice.paid
            {"type":"invoice.paid","source":null,"data":{"id":7}}                           | invoice.paid
            {"type":"v2","source":"loan_due","payload":{"data":{"id":7}}}                   | loan_due
            """)
    void aSourceBesideATypeNamesTheEventOnlyWithAPayload(String body, String type) {
        Event event = event(Delivery.standard("msg_1", body), standard);

        assertThat(event.type()).isEqualTo(type);
        assertThat(event.payload().at("/data/id").asInt()).isEqualTo(7);
    }

    @Test
    void takesTheSameSignatureUnderSvixsHeaders() {
        Delivery signed = Delivery.standard("msg_1", "{\"type\":\"paid\",\"event\":\"paid\"}");
        Map<String, String> renamed = new HashMap<>();
        signed.headers().forEach((name, value) -> renamed.put(name.replace("webhook-", "Svix-"), value));
        Delivery svix = new Delivery(renamed, signed.body());

        assertThat(event(svix, standard).id()).contains("msg_1");
        assertThat(event(svix, WebhookSources.postHog(Delivery.STANDARD_SECRET)).id())
                .contains("posthog:msg_1");
        assertThat(event(svix.with("webhook-id", "unsigned"), standard).id()).contains("msg_1");
        assertThat(event(signed.with("svix-id", "unsigned"), standard).id()).contains("msg_1");
        assertThat(svix.withBody("{\"type\":\"other\"}")
                        .readBy(standard)
                        .reply()
                        .status())
                .isEqualTo(401);
        assertThat(svix.readBy(standard, Delivery.NOW.plusSeconds(301)).reply().status())
                .isEqualTo(401);
    }

    @Test
    void takesAByteOrderMarkAndCharactersThatNoStoreCouldHold() {
        Event event = event(
                Delivery.standard(
                        "msg_1",
                        "\uFEFF{\"source\":\"loan_due\",\r\n\"subject\":\"loan:7\",\"payload\":{\"t\":\"\\u0000\\ud800🚨\"}}\r\n"),
                standard);

        assertThat(event.type()).isEqualTo("loan_due");
        assertThat(event.subject()).contains("loan:7");
        assertThat(event.payload().path("t").asText()).isEqualTo("\uFFFD\uFFFD🚨");
    }

    @ParameterizedTest
    @CsvSource({"64,200", "65,400"})
    void nestingStopsAtItsStatedLimit(int depth, int status) {
        String body = "{\"source\":\"a\",\"payload\":{\"a\":" + "[".repeat(depth - 2) + "]".repeat(depth - 2) + "}}";

        assertThat(Delivery.standard("msg_1", body).readBy(standard).reply().status())
                .isEqualTo(status);
    }

    @Test
    void anOverlongSubjectDoesNotLoseTheEvent() {
        String body = "{\"source\":\"a\",\"payload\":{\"ticket\":{\"id\":\"" + "7".repeat(201) + "\"}}}";

        assertThat(event(Delivery.standard("msg_1", body), standard).subject()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "created,NEW,ticket_created",
        "comment_added,SOLVED,ticket_updated",
        "status_changed,PENDING,ticket_updated",
        "status_changed,SOLVED,ticket_solved",
        "status_changed,CLOSED,ticket_closed",
        "soft_deleted,DELETED,ticket_deleted"
    })
    void zendeskTicketsLookLikeTheHostsOwn(String change, String status, String type) {
        Event event = event(Delivery.zendesk("""
                {"type":"zen:event-type:ticket.%s","id":"e1","subject":"zen:ticket:42","event":{"current":"%s"},
                 "detail":{"id":"42","status":"%2$s","priority":null,"subject":"Wire LATE"}}""".formatted(change, status)), zendesk);

        assertThat(event.type()).isEqualTo(type);
        assertThat(event.id()).contains("zendesk:e1");
        assertThat(event.subject()).contains("42");
        assertThat(event.payload().path("ticket"))
                .hasToString("{\"id\":\"42\",\"status\":\"" + status.toLowerCase(Locale.ROOT)
                        + "\",\"priority\":null,\"subject\":\"Wire LATE\"}");
    }

    @Test
    void zendeskAlsoSendsOtherEventsAndWhatATriggerWrites() {
        Delivery trigger = Delivery.zendesk("{\"source\":\"ticket_updated\",\"payload\":{\"ticket\":{\"id\":42}}}")
                .with("X-Zendesk-Webhook-Invocation-Id", "i1");

        assertThat(event(trigger, zendesk)).hasToString("Event[ticket_updated zendesk:i1]");
        assertThat(event(Delivery.zendesk("{\"type\":\"zen:event-type:user.created\",\"id\":\"e2\"}"), zendesk))
                .hasToString("Event[zendesk_user_created zendesk:e2]");
        assertThat(Delivery.zendesk("{\"type\":\"zen:event-type:ticket.created\",\"id\":\"e3\",\"detail\":[1]}")
                        .readBy(zendesk)
                        .reply()
                        .status())
                .isEqualTo(400);
    }

    @ParameterizedTest
    @CsvSource({
        "funnel_dropped,posthog_funnel_dropped",
        "Funnel Dropped!,posthog_funnel_dropped",
        "$pageview,posthog_pageview"
    })
    void postHogEventsAreNamedAfterTheirOwnName(String name, String type) {
        Event event = event(
                Delivery.standard(
                        "d1", "{\"event\":{\"event\":\"" + name + "\",\"distinct_id\":\"p7\"},\"person\":{}}"),
                WebhookSources.postHog(STANDARD_SECRET));

        assertThat(event).hasToString("Event[" + type + " posthog:d1]");
        assertThat(event.subject()).contains("posthog:p7");
    }

    @Test
    void aSentryRedeliveryKeepsItsIdThoughItsRequestIdChanges() {
        WebhookSource sentry = WebhookSources.sentry(SECRET);
        String body = "{\"action\":\"created\",\"data\":{\"issue\":{\"id\":\"1\"}}}";

        assertThat(event(Delivery.sentry("issue", body), sentry).id())
                .isEqualTo(event(Delivery.sentry("issue", body), sentry).id())
                .isNotEqualTo(event(Delivery.sentry("issue", body.replace('1', '2')), sentry)
                        .id());
        assertThat(Delivery.sentry("installation", body).readBy(sentry).outcome())
                .isEqualTo(WebhookResult.Outcome.IGNORED);
    }

    @Test
    void gitHubAndJiraEventsKeepTheirDeliveryIds() {
        Delivery push = Delivery.gitHub("push", "{}").with("X-GitHub-Delivery", "d1");
        Delivery jira = Delivery.jira("{\"webhookEvent\":\"jira:issue_created\",\"issue\":{\"key\":\"A-1\"}}")
                .with("X-Atlassian-Webhook-Identifier", "d2");

        assertThat(event(push, WebhookSources.gitHub(SECRET)).id()).contains("github:d1");
        assertThat(event(jira, WebhookSources.jira(SECRET)).id()).contains("jira:A-1:d2");
    }

    @Test
    void refusesBadEndpointsWhereTheyAreWritten() {
        WebhookIntake.Builder builder = WebhookIntake.builder().endpoint("events", standard, new RecordingReceiver());

        assertThatThrownBy(() -> builder.endpoint("events", standard, new RecordingReceiver()))
                .hasMessageContaining("added twice");
        assertThatThrownBy(() -> builder.endpoint("/webhooks/x", standard, new RecordingReceiver()))
                .hasMessageContaining("a name is");
        assertThatThrownBy(() -> builder.maxBodyBytes(0)).hasMessageContaining("maxBodyBytes");
    }
}
