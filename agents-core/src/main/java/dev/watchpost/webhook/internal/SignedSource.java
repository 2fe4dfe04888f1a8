package dev.watchpost.webhook.internal;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookSource;
import java.time.Instant;

/** A source that looks at a body only once its signature has been checked. */
public abstract class SignedSource implements WebhookSource {
    protected SignedSource() {}

    @Override
    public final WebhookResult read(WebhookRequest request, Instant now) {
        try {
            authenticate(request, now);
            return interpret(request);
        } catch (Unauthenticated e) {
            return WebhookResult.unauthenticated(requireNonNull(e.getMessage()));
        } catch (InvalidInputException e) {
            return WebhookResult.invalid(requireNonNull(e.getMessage()));
        }
    }

    /** Throws {@link Unauthenticated} unless the sender knows a secret. */
    protected abstract void authenticate(WebhookRequest request, Instant now);

    /** Says what a signed request means, or throws {@link InvalidInputException}. */
    protected abstract WebhookResult interpret(WebhookRequest request);
}
