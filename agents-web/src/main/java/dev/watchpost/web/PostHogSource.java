package dev.watchpost.web;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.internal.Payloads;
import dev.watchpost.webhook.internal.SignedSource;
import java.time.Instant;

/** PostHog's webhook destination, with its default body {@code {event, person}}. */
final class PostHogSource extends SignedSource {
    private final StandardSignature signature;

    PostHogSource(StandardSignature signature) {
        this.signature = signature;
    }

    @Override
    protected void authenticate(WebhookRequest request, Instant now) {
        signature.verify(request, now);
    }

    @Override
    protected WebhookResult interpret(WebhookRequest request) {
        ObjectNode body = Payloads.object(request);
        // The body is a template, and people who edit it often put the bare name in `event`.
        String name = Payloads.text(body, "event").orElseGet(() -> Payloads.require(body, "event.event"));
        return Events.accept(
                Events.type("posthog", name),
                body,
                "posthog:" + StandardSignature.id(request),
                Payloads.text(body, "event.distinct_id").map(person -> "posthog:" + person));
    }
}
