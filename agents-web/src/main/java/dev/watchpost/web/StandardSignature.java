package dev.watchpost.web;

import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.internal.SigningKeys;
import dev.watchpost.webhook.internal.Timestamps;
import dev.watchpost.webhook.internal.Unauthenticated;
import java.time.Instant;

/** The symmetric signature of the Standard Webhooks specification. */
final class StandardSignature {
    private final SigningKeys keys;

    StandardSignature(String... secrets) {
        this.keys = SigningKeys.ofStandard(secrets);
    }

    /** The delivery's id, which is signed and the same on every attempt. */
    static String id(WebhookRequest request) {
        return Unauthenticated.requireHeader(request, header(request, "id"));
    }

    void verify(WebhookRequest request, Instant now) {
        String timestamp = header(request, "timestamp");
        String prefix = id(request) + "." + Unauthenticated.requireHeader(request, timestamp) + ".";
        keys.verify(request, header(request, "signature"), SigningKeys.base64("v1,"), prefix);
        Timestamps.requireFreshSeconds(request, timestamp, now);
    }

    /** Svix, where the specification came from, sends the same three headers under its own name. */
    private static String header(WebhookRequest request, String part) {
        boolean svix = request.header("webhook-signature").isEmpty()
                && request.header("svix-signature").isPresent();
        return (svix ? "svix-" : "webhook-") + part;
    }
}
