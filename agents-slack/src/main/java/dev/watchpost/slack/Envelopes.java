package dev.watchpost.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Redacted;
import dev.watchpost.webhook.WebhookReceiver;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookSource;
import dev.watchpost.webhook.internal.Payloads;
import dev.watchpost.webhook.internal.SignedSource;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands what Socket Mode delivers to the runtime. A payload is the body that a request URL would have got. */
record Envelopes(Function<String, @Nullable WebhookReceiver> receivers) {
    private static final Logger LOG = LoggerFactory.getLogger(Envelopes.class);

    /** What the trail calls the connection. */
    private static final String ENDPOINT = "slack-socket";

    private static final WebhookSource SOURCE = new SignedSource() {
        @Override
        protected void authenticate(WebhookRequest request, Instant now) {
            // We opened the connection, with our token, so Slack signs nothing on it.
        }

        @Override
        protected WebhookResult interpret(WebhookRequest request) {
            return SlackWebhooks.interpret(request);
        }
    };

    /** Says whether to acknowledge the envelope: its content is committed, or no later delivery could be. */
    boolean deliver(JsonNode envelope) {
        JsonNode payload = envelope.path("payload");
        String team = Payloads.text(payload, "team_id")
                .or(() -> Payloads.text(payload, "team.id"))
                .or(() -> Payloads.text(payload, "user.team_id"))
                .orElse("");
        try {
            WebhookReceiver receiver = receivers.apply(team);
            if (receiver == null) {
                LOG.warn("Dropped what Slack sent for workspace {}, which has no receiver", team);
                return true;
            }
            WebhookRequest request =
                    WebhookRequest.of(Map.of(), payload.toString().getBytes(UTF_8));
            return receiver.receive(ENDPOINT, SOURCE, request).status() < 500;
        } catch (RuntimeException e) {
            LOG.warn("What Slack sent could not be stored, so it is not acknowledged", Redacted.of(e));
            return false;
        }
    }
}
