package dev.watchpost.web;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.internal.Payloads;
import dev.watchpost.webhook.internal.SignedSource;
import dev.watchpost.webhook.internal.SigningKeys;
import dev.watchpost.webhook.internal.Timestamps;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** Sentry gives every attempt a new request id, so a redelivery is known by its content. */
final class SentrySource extends SignedSource {
    private static final String TIMESTAMP = "Sentry-Hook-Timestamp";

    private final SigningKeys keys;

    SentrySource(SigningKeys keys) {
        this.keys = keys;
    }

    @Override
    protected void authenticate(WebhookRequest request, Instant now) {
        keys.verify(request, "Sentry-Hook-Signature", SigningKeys.hex(""), "");
        // It is not signed, so demanding it would stop nobody.
        if (request.header(TIMESTAMP).isPresent()) {
            Timestamps.requireFreshSeconds(request, TIMESTAMP, now);
        }
    }

    @Override
    protected WebhookResult interpret(WebhookRequest request) {
        ObjectNode body = Payloads.object(request);
        String resource = Events.header(request, "Sentry-Hook-Resource");
        if (resource.equals("installation")) {
            return WebhookResult.ignored(
                    "Sentry's installation notices are not stored, since they can hold a grant code");
        }
        Optional<String> issue = Stream.of("issue.id", "issue_id", "event.issue_id", "error.issue_id")
                .flatMap(path -> Payloads.text(body.path("data"), path).stream())
                .findFirst();
        return Events.accept(
                Events.type("sentry", resource + " " + Payloads.require(body, "action")),
                body,
                "sentry:" + Payloads.fingerprint(body),
                issue.map(id -> "sentry:" + id));
    }
}
