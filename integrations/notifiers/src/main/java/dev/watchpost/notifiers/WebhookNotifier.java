package dev.watchpost.notifiers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.notifiers.JsonPoster.Outcome;
import dev.watchpost.webhook.internal.SigningKeys;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import okhttp3.HttpUrl;

/**
 * Posts notifications as JSON, signed as Standard Webhooks specifies. A notification's channel is the name that the host
 * gave to one of its endpoints.
 *
 * <p>When a reply is lost the request is made again with the same {@code webhook-id}, by which the receiver must drop the
 * repeat. Thread-safe; it keeps no connection open, so there is nothing to close.
 *
 * <pre>{@code
 * builder.notifier("webhook", WebhookNotifier.builder().endpoint("audit", url, secret).build());
 * }</pre>
 */
public final class WebhookNotifier implements Notifier {
    /** These say that the body or the endpoint is wrong for good. Any other may be a deploy, or a secret being changed. */
    private static final Set<Integer> FINAL = Set.of(400, 410, 413, 415, 422);

    private record Endpoint(HttpUrl url, SigningKeys keys) {}

    private final Addresses<Endpoint> endpoints;
    private final InstantSource clock;
    private final Duration timeout;
    private final JsonPoster poster;

    private WebhookNotifier(Builder builder) {
        this.endpoints = builder.endpoints.build();
        this.clock = builder.clock;
        this.timeout = builder.timeout;
        this.poster = new JsonPoster("the webhook's endpoint", timeout, status -> status / 100 == 2, FINAL::contains);
    }

    /** Starts a notifier; at least one endpoint must be set. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public SendResult send(Notification notification) {
        return post(notification, "created", notification.id()).result();
    }

    @Override
    public LookUpResult lookUp(Notification notification, Instant since) {
        return post(notification, "created", notification.id()).ofRepeat();
    }

    /** Each change is an event of its own, whose id stays the same while it is tried again. */
    @Override
    public SendResult update(String messageId, Notification notification) {
        String change = Text.sha256(List.of(
                        notification.changedAt().map(Instant::toString).orElse(""),
                        notification.assignee().orElse(""),
                        notification.verdict().orElse(""))
                .toString());
        return post(notification, "updated", notification.id() + "_" + change.substring(0, 16))
                .result();
    }

    @Override
    public void check(String channel) {
        endpoints.check(channel);
    }

    @Override
    public Duration timeout() {
        return timeout;
    }

    private Outcome post(Notification message, String action, String deliveryId) {
        return endpoints.use(message, endpoint -> {
            Instant now = clock.instant();
            ObjectNode event = Json.object()
                    .put("type", Text.name(message.kind()) + "." + action)
                    .put("timestamp", message.changedAt().orElse(now).toString())
                    .set("data", data(message));
            byte[] body = Json.write(event).getBytes(UTF_8);
            String seconds = Long.toString(now.getEpochSecond());
            String signatures =
                    endpoint.keys().signatures(SigningKeys.base64("v1,"), deliveryId + "." + seconds + ".", body);
            return poster.post(
                    endpoint.url(),
                    Map.of("webhook-id", deliveryId, "webhook-timestamp", seconds, "webhook-signature", signatures),
                    body,
                    message.id());
        });
    }

    private static ObjectNode data(Notification message) {
        return Json.object()
                .put("id", message.id())
                .put("tenant", message.tenant())
                .put("severity", Text.name(message.severity()))
                .put("subject", message.subject().orElse(null))
                .put("tag", message.tag().orElse(null))
                .put("title", message.title())
                .put("body", message.body())
                .put("link", message.link().map(URI::toString).orElse(null))
                .put("console_link", message.consoleLink().map(URI::toString).orElse(null))
                .put("assignee", message.assignee().orElse(null))
                .put("verdict", message.verdict().orElse(null))
                .put("verdict_by", message.verdictBy().orElse(null))
                .set("details", Json.tree(message.details()));
    }

    /** Builds a {@link WebhookNotifier}. A bad setting is an {@link dev.watchpost.error.InvalidInputException}. Not thread-safe. */
    public static final class Builder {
        private final Addresses.Builder<Endpoint> endpoints = new Addresses.Builder<>("webhook endpoint");
        private InstantSource clock = InstantSource.system();
        private Duration timeout = Duration.ofSeconds(15);

        private Builder() {}

        /**
         * Adds an endpoint, for every tenant, under the name that agents use.
         *
         * @param secrets its secret ({@code whsec_…}); both while it is being changed
         */
        public Builder endpoint(String name, URI url, String... secrets) {
            Endpoint endpoint = new Endpoint(
                    JsonPoster.address("webhook endpoint " + name, url.toString()), SigningKeys.ofStandard(secrets));
            endpoints.add(name, tenant -> endpoint);
            return this;
        }

        /** Sets the clock whose time is signed; the system's by default. */
        public Builder clock(InstantSource clock) {
            this.clock = clock;
            return this;
        }

        /** Sets the longest that one request may take, connecting included; fifteen seconds by default. */
        public Builder timeout(Duration timeout) {
            this.timeout = JsonPoster.timeout("webhook timeout", timeout);
            return this;
        }

        /** The notifier. No endpoint is called until the first message. */
        public WebhookNotifier build() {
            return new WebhookNotifier(this);
        }
    }
}
