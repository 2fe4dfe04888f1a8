package dev.watchpost.webhook;

import java.time.Instant;

/**
 * Understands one sender's webhooks: checks the signature, then says what a request means. It stores nothing and calls
 * nobody. Implementations are thread-safe.
 */
@FunctionalInterface
public interface WebhookSource {
    /**
     * Reads a request. Bad input gives a refusal, never an exception.
     *
     * @param now what a signed timestamp is compared with
     */
    WebhookResult read(WebhookRequest request, Instant now);
}
