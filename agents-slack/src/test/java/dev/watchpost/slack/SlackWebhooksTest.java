package dev.watchpost.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.Button;
import dev.watchpost.alert.ButtonPress;
import dev.watchpost.alert.Notification;
import dev.watchpost.internal.Json;
import dev.watchpost.testsupport.SharedData;
import dev.watchpost.trigger.Event;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookResult.Outcome;
import dev.watchpost.webhook.WebhookSource;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlackWebhooksTest extends SlackTestBase {
    private static final String SECRET = "made-up-secret";

    /** The event's type and subject, or why there is none. */
    private static final Map<String, String> RECORDED = Map.ofEntries(
            Map.entry("block_actions.message-1", "the action is not a press of one of Watchpost's buttons"),
            Map.entry("block_actions.message-2", "the action is not a press of one of Watchpost's buttons"),
            Map.entry("block_actions.message_attachment", "the action is not a press of one of Watchpost's buttons"),
            Map.entry("block_actions.view", "the action is not a press of one of Watchpost's buttons"),
            Map.entry("event_callback.app_mention", "slack_app_mention slack:C123:1583636399.000700"),
            Map.entry("event_callback.app_mention.shared_channel", "slack_app_mention slack:C111:1605835902.008000"),
            Map.entry("event_callback.message", "slack_message_received slack:C111:1596183880.004200"),
            Map.entry("event_callback.message.bot_message", "slack_message_received slack:C111:1610262363.001600"),
            Map.entry("event_callback.message.file_share", "slack_message_received slack:C111:1652227646.593159"),
            Map.entry("event_callback.message.from_bot_user", "an echo of the app's own activity"),
            Map.entry("event_callback.message.message_changed", "slack_message_changed -"),
            Map.entry("event_callback.message.message_deleted", "slack_message_deleted slack:C111:1665368619.804829"),
            Map.entry("event_callback.message.rich_text", "slack_message_received slack:C111:1610261659.001400"),
            Map.entry("event_callback.message.thread_broadcast", "slack_message_received slack:C111:1633663824.000500"),
            Map.entry("event_callback.reaction_added", "slack_reaction_added slack:C111:1599529504.000400"),
            Map.entry("url_verification", "Slack checked the request URL"));

    private final WebhookSource source = SlackWebhooks.signedWith("the-next-secret", SECRET);

    @Test
    void everyRecordedPayloadIsAnEventOrIgnoredWithAReason() throws Exception {
        Map<String, String> seen = new HashMap<>();
        try (Stream<Path> files = Files.list(SharedData.path("webhooks/slack"))) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString().replace(".json", "");
                String body = Files.readString(file);
                WebhookResult result = read(name.startsWith("block_actions") ? form(body) : body);

                assertThat(result.reply().status()).as(name).isEqualTo(200);
                for (Event event : result.events()) {
                    assertThat(event.id())
                            .contains(
                                    "slack:" + Json.parse(body).path("event_id").asText());
                    assertThat(event.payload().has("token")).isFalse();
                    seen.put(name, event.type() + " " + event.subject().orElse("-"));
                }
                result.reason().ifPresent(reason -> seen.put(name, reason));
            }
        }
        assertThat(seen).containsExactlyInAnyOrderEntriesOf(RECORDED);
    }

    @Test
    void answersTheChallenge() throws Exception {
        assertThat(read("{\"type\":\"url_verification\",\"challenge\":\"abc\"}")
                        .reply()
                        .body())
                .isEqualTo("abc");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"app_id\":\"A1\",\"bot_id\":\"B1\"",
                "\"user\":\"UBOT1\",\"bot_id\":\"B1\"",
                "\"subtype\":\"message_changed\",\"message\":{\"bot_profile\":{\"app_id\":\"A1\"}}",
                "\"subtype\":\"message_deleted\",\"previous_message\":{\"user\":\"UBOT1\"}"
            })
    void dropsEveryFormOfItsOwnEcho(String fields) throws Exception {
        String body = """
                {"type":"event_callback","event_id":"Ev1","api_app_id":"A1","event":{"type":"message",%s},
                 "authorizations":[{"user_id":"UBOT1","is_bot":true}]}""".formatted(fields);

        assertThat(read(body).reason()).contains("an echo of the app's own activity");
    }

    @Test
    void eachButtonOfAPostedMessageComesBackAsItsPress() throws Exception {
        Notification alert = alert().link(URI.create("https://desk.example/1"))
                .buttons(List.of(Button.values()))
                .build();
        JsonNode block = shown(alert.toBuilder()).json().at("/blocks/1");
        List<ButtonPress> presses = new ArrayList<>();
        for (JsonNode element : block.path("elements")) {
            ObjectNode payload = Json.object()
                    .put("type", "block_actions")
                    .set("user", Json.object().put("id", "U01"));
            ObjectNode action = element.<ObjectNode>deepCopy()
                    .put("block_id", block.path("block_id").asText())
                    .put("action_ts", "1." + presses.size());
            payload.putArray("actions").add(element.has("placeholder") ? action.put("selected_user", "U02") : action);

            WebhookResult result = read(form(payload.toString()));

            assertThat(result.reply().status()).isEqualTo(200);
            presses.addAll(result.presses());
        }
        assertThat(presses)
                .containsExactly(
                        ButtonPress.of(alert.id(), Button.RESOLVE, "U01", "slack:U01:1.0"),
                        ButtonPress.of(alert.id(), Button.ASSIGN, "U01", "slack:U01:1.1")
                                .withAssignee("U02"),
                        ButtonPress.of(alert.id(), Button.APPROVE, "U01", "slack:U01:1.2"),
                        ButtonPress.of(alert.id(), Button.REJECT, "U01", "slack:U01:1.3"));
    }

    @Test
    void slacksPublishedSignatureIsAuthenticForFiveMinutes() {
        String body = "token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V"
                + "&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text="
                + "&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN"
                + "&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c";
        WebhookRequest request = WebhookRequest.of(
                Map.of(
                        "x-slack-request-timestamp",
                        "1531420618",
                        "x-slack-signature",
                        "v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503"),
                body.getBytes(UTF_8));
        WebhookSource published = SlackWebhooks.signedWith("8f742231b10e8888abcd99yyyzzz85a5");
        Instant signed = Instant.ofEpochSecond(1531420618);

        // It is a slash command: authentic, but not something that this source reads.
        assertThat(published.read(request, signed.plusSeconds(300)).outcome()).isEqualTo(Outcome.INVALID);
        assertThat(published.read(request, signed.plusSeconds(301)).reason().orElseThrow())
                .startsWith("stale timestamp");
        assertThat(published.read(request, signed.minusSeconds(301)).reply().status())
                .isEqualTo(401);
        assertThat(source.read(request, signed).reason().orElseThrow()).startsWith("bad signature");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{}",
                "payload=%zz",
                "{\"type\":\"event_callback\",\"event\":7}",
                "{\"type\":\"event_callback\",\"event\":{\"type\":\"message\"}}",
                "{\"type\":\"block_actions\"}"
            })
    void aSignedBodyThatMakesNoSenseIsA400(String body) throws Exception {
        assertThat(read(body).reply().status()).isEqualTo(400);
    }

    private static String form(String payload) {
        return "payload=" + URLEncoder.encode(payload, UTF_8);
    }

    private WebhookResult read(String body) throws Exception {
        String timestamp = Long.toString(NOW.getEpochSecond());
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), "HmacSHA256"));
        String signature =
                "v0=" + HexFormat.of().formatHex(mac.doFinal(("v0:" + timestamp + ":" + body).getBytes(UTF_8)));
        return source.read(
                WebhookRequest.of(
                        Map.of("X-Slack-Request-Timestamp", timestamp, "X-Slack-Signature", signature),
                        body.getBytes(UTF_8)),
                NOW);
    }
}
