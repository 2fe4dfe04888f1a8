package dev.watchpost.web;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.internal.Payloads;
import dev.watchpost.webhook.internal.SignedSource;
import java.time.Instant;

/** The host's own events. Their ids are kept as sent, so an event that the host also publishes directly counts once. */
final class StandardSource extends SignedSource {
    private final StandardSignature signature;

    StandardSource(StandardSignature signature) {
        this.signature = signature;
    }

    @Override
    protected void authenticate(WebhookRequest request, Instant now) {
        signature.verify(request, now);
    }

    @Override
    protected WebhookResult interpret(WebhookRequest request) {
        ObjectNode body = Payloads.object(request);
        String id = StandardSignature.id(request);
        boolean envelope = Payloads.text(body, "source").isPresent()
                && body.path("payload").isObject();
        // The form that the specification recommends. It may have a source of its own, as a CloudEvent has.
        return body.has("type") && !envelope
                ? Events.accept(Payloads.require(body, "type"), body, id, Payloads.text(body, "subject"))
                : Events.acceptEnvelope(body, id);
    }
}
