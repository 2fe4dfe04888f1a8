package dev.watchpost.web;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.webhook.WebhookReceiver;
import dev.watchpost.webhook.WebhookReply;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookSource;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Takes webhooks at {@code POST /webhooks/<name>}. Each endpoint has its own source, and so its own secret, and its own
 * receiver, and so its own tenant. A sender gets a 2xx only once what it sent is committed. Thread-safe.
 *
 * <pre>{@code
 * WebHandler intake = WebhookIntake.builder()
 *         .endpoint("events", WebhookSources.standard(eventSecret), runtime)
 *         .endpoint("github", WebhookSources.gitHub(gitHubSecret), runtime)
 *         .build();
 * }</pre>
 */
public final class WebhookIntake implements WebHandler {
    private record Endpoint(String name, WebhookSource source, WebhookReceiver receiver) {}

    private final int maxBodyBytes;
    private final Routes routes;

    private WebhookIntake(Collection<Endpoint> endpoints, int maxBodyBytes) {
        this.maxBodyBytes = maxBodyBytes;
        this.routes = new Routes(endpoints.stream()
                .map(endpoint ->
                        new Routes.Route("POST", "/webhooks/" + endpoint.name(), request -> receive(endpoint, request)))
                .toList());
    }

    /** Starts an intake with no endpoints. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public Optional<WebResponse> handle(WebRequest request) {
        return routes.handle(request);
    }

    List<Routes.Route> routes() {
        return routes.all();
    }

    private WebResponse receive(Endpoint endpoint, WebRequest request) {
        Optional<byte[]> body = request.readBody(maxBodyBytes);
        // The receiver hears of an oversized request too, so that the trail can say why its event never came.
        WebhookSource source = body.isPresent() ? endpoint.source() : (unread, now) -> tooLarge();
        WebhookReply reply = endpoint.receiver()
                .receive(endpoint.name(), source, WebhookRequest.of(request.headers(), body.orElse(new byte[0])));

        WebResponse response = WebResponse.of(reply.status(), reply.contentType(), reply.body());
        for (Map.Entry<String, String> header : reply.headers().entrySet()) {
            response = response.withHeader(header.getKey(), header.getValue());
        }
        return response;
    }

    private WebhookResult tooLarge() {
        String reason = "the body is larger than the limit of " + maxBodyBytes + " bytes";
        return WebhookResult.unauthenticated(reason)
                .withReply(WebhookReply.json(
                        413, Json.object().put("status", "too_large").put("reason", reason)));
    }

    /** Builds a {@link WebhookIntake}. A bad setting is an {@link InvalidInputException}. Not thread-safe. */
    public static final class Builder {
        private static final Pattern NAME = Pattern.compile("[\\w-]{1,64}(/[\\w-]{1,64})?");

        private final Map<String, Endpoint> endpoints = new LinkedHashMap<>();
        private int maxBodyBytes = 1 << 20;

        private Builder() {}

        /**
         * Adds an endpoint.
         *
         * @param name the end of its path, and its name in the trail, such as {@code github} or {@code acme/github}
         * @param receiver the runtime, or one tenant's view of it
         */
        public Builder endpoint(String name, WebhookSource source, WebhookReceiver receiver) {
            if (!NAME.matcher(name).matches()) {
                throw new InvalidInputException(
                        "endpoint " + name, "a name is up to 64 letters, digits, - and _, or two such joined by /");
            }
            if (endpoints.putIfAbsent(name, new Endpoint(name, requireNonNull(source), requireNonNull(receiver)))
                    != null) {
                throw new InvalidInputException("endpoint " + name, "is added twice");
            }
            return this;
        }

        /** Sets the largest body that is taken; 1 MiB by default. A larger one is answered with 413. */
        public Builder maxBodyBytes(int maxBodyBytes) {
            if (maxBodyBytes < 1) {
                throw new InvalidInputException("maxBodyBytes", "must be at least 1");
            }
            this.maxBodyBytes = maxBodyBytes;
            return this;
        }

        /** The intake. It opens no port: mount it on a server. */
        public WebhookIntake build() {
            return new WebhookIntake(endpoints.values(), maxBodyBytes);
        }
    }
}
