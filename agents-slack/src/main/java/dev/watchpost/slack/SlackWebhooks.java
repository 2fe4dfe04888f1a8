package dev.watchpost.slack;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.webhook.WebhookReply;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookSource;
import dev.watchpost.webhook.internal.Payloads;
import dev.watchpost.webhook.internal.SignedSource;
import dev.watchpost.webhook.internal.SigningKeys;
import dev.watchpost.webhook.internal.Timestamps;
import dev.watchpost.webhook.internal.Unauthenticated;
import java.time.Instant;

/**
 * Reads what Slack sends to an app's request URLs: events, and presses of the buttons on a {@link SlackNotifier}'s
 * messages. One source serves both URLs, and answers Slack's {@code url_verification}.
 */
public final class SlackWebhooks {
    /** The type of the event for a new message that is not the app's own. */
    static final String MESSAGE_RECEIVED = "slack_message_received";

    private SlackWebhooks() {}

    /**
     * A source that accepts requests signed within the last five minutes.
     *
     * @param signingSecrets the app's signing secret; both while it is being changed
     * @throws InvalidInputException if a secret is missing or blank
     */
    public static WebhookSource signedWith(String... signingSecrets) {
        return new Source(SigningKeys.ofText(signingSecrets));
    }

    /** Says what a request means that is known to come from Slack, or throws {@link InvalidInputException}. */
    static WebhookResult interpret(WebhookRequest request) {
        ObjectNode body = Payloads.object(request);
        String type = Payloads.require(body, "type");
        return switch (type) {
            case "url_verification" ->
                WebhookResult.ignored("Slack checked the request URL")
                        .withReply(WebhookReply.text(200, Payloads.require(body, "challenge")));
            case "event_callback" -> SlackEvents.read(body);
            case "block_actions" -> SlackPresses.read(body);
            case "app_rate_limited" ->
                WebhookResult.ignored("Slack is dropping events: the app is over its rate limit");
            default -> WebhookResult.ignored("Slack requests of type " + type + " are not used");
        };
    }

    private static final class Source extends SignedSource {
        private static final String TIMESTAMP = "X-Slack-Request-Timestamp";

        private final SigningKeys keys;

        Source(SigningKeys keys) {
            this.keys = keys;
        }

        @Override
        protected void authenticate(WebhookRequest request, Instant now) {
            String timestamp = Unauthenticated.requireHeader(request, TIMESTAMP);
            keys.verify(request, "X-Slack-Signature", SigningKeys.hex("v0="), "v0:" + timestamp + ":");
            Timestamps.requireFreshSeconds(request, TIMESTAMP, now);
        }

        @Override
        protected WebhookResult interpret(WebhookRequest request) {
            return SlackWebhooks.interpret(request);
        }
    }
}
