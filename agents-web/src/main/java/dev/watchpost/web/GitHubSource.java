package dev.watchpost.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.internal.Payloads;
import dev.watchpost.webhook.internal.SignedSource;
import dev.watchpost.webhook.internal.SigningKeys;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** GitHub signs the body alone: there is no timestamp to check. */
final class GitHubSource extends SignedSource {
    private final SigningKeys keys;

    GitHubSource(SigningKeys keys) {
        this.keys = keys;
    }

    @Override
    protected void authenticate(WebhookRequest request, Instant now) {
        keys.verify(request, "X-Hub-Signature-256", SigningKeys.hex("sha256="), "");
    }

    @Override
    protected WebhookResult interpret(WebhookRequest request) {
        ObjectNode body = Payloads.object(request);
        String event = Events.header(request, "X-GitHub-Event");
        if (event.equals("ping")) {
            return WebhookResult.ignored("GitHub's ping: the webhook is set up");
        }
        String id = request.header("X-GitHub-Delivery").orElseGet(() -> Payloads.fingerprint(body));
        return Events.accept(type(event, body), body, "github:" + id, subject(body));
    }

    private static String type(String event, JsonNode body) {
        String action = Payloads.text(body, "action").orElse("");
        if (event.equals("pull_request")
                && action.equals("closed")
                && body.at("/pull_request/merged").booleanValue()) {
            return EventTypes.GITHUB_PR_MERGED;
        }
        String noun = event.equals("issues") ? "issue" : event.replace("pull_request", "pr");
        return Events.type("github", noun + " " + action);
    }

    private static Optional<String> subject(JsonNode body) {
        return Payloads.text(body, "repository.full_name")
                .flatMap(repository -> Stream.of("pull_request", "issue", "discussion")
                        .flatMap(kind -> Payloads.text(body, kind + ".number").stream())
                        .findFirst()
                        .map(number -> "github:" + repository + "#" + number));
    }
}
