package dev.watchpost.web;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.internal.Payloads;
import dev.watchpost.webhook.internal.SignedSource;
import dev.watchpost.webhook.internal.SigningKeys;
import java.time.Instant;
import java.util.Optional;

/** Jira signs the body alone: there is no timestamp to check, and a retry may come an hour after the one in the body. */
final class JiraSource extends SignedSource {
    private final SigningKeys keys;

    JiraSource(SigningKeys keys) {
        this.keys = keys;
    }

    @Override
    protected void authenticate(WebhookRequest request, Instant now) {
        keys.verify(request, "X-Hub-Signature", SigningKeys.hex("sha256="), "");
    }

    @Override
    protected WebhookResult interpret(WebhookRequest request) {
        ObjectNode body = Payloads.object(request);
        String type = Events.type("jira", Payloads.require(body, "webhookEvent").replaceFirst("^jira:", ""));
        Optional<String> subject = Payloads.text(body, "issue.key").map(key -> "jira:" + key);
        // The identifier is unique only within one Jira site, so the issue goes with it.
        String delivery = request.header("X-Atlassian-Webhook-Identifier").orElseGet(() -> Payloads.fingerprint(body));
        return Events.accept(type, body, subject.orElse("jira") + ":" + delivery, subject);
    }
}
