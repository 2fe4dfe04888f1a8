package dev.watchpost.slack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.webhook.WebhookReceiver;

/** Opens the package-private handling of Socket Mode's envelopes to the tests of bad input. */
public final class SocketEnvelopes {
    private SocketEnvelopes() {}

    public static boolean isAcknowledged(JsonNode envelope, WebhookReceiver receiver) {
        return new Envelopes(team -> receiver).deliver(envelope);
    }
}
