package dev.watchpost.llm;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.internal.ModelCalls;
import dev.watchpost.model.internal.ModelFamily;
import java.time.InstantSource;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A model behind Anthropic's Messages API. Each call is one HTTP request, never repeated or redirected. The stable part
 * of the system prompt is marked for caching, and thinking blocks go back as they came for as long as the API accepts
 * them. Thread-safe.
 */
public final class AnthropicModel implements ChatModel {
    private static final String PROVIDER = "anthropic";

    private final String model;
    private final ObjectNode parameters;
    private final Endpoint endpoint;
    private final ModelCalls calls;

    private AnthropicModel(ClientSettings settings) {
        model = settings.model();
        parameters = settings.parameters.deepCopy();
        endpoint = new Endpoint(
                ClientSettings.endingIn(settings.baseUrl, "v1", "messages"),
                Map.of("anthropic-version", "2023-06-01"),
                new Credentials(settings, "x-api-key", ""),
                false,
                settings);
        calls = new ModelCalls("anthropic_model", model, ModelFamily.of(model, PROVIDER), settings.isOllama(PROVIDER));
    }

    /** Starts a client. It needs a key and a model. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public ChatReply chat(ChatRequest request) {
        return calls.make(request, sendable -> {
            JsonNode body = AnthropicRequests.write(sendable, model).setAll(parameters);
            return AnthropicReplies.read(
                    endpoint.post(
                            body,
                            request.timeout(),
                            reply -> reply.path("content").isArray()),
                    sendable);
        });
    }

    @Override
    public String name() {
        return model;
    }

    @Override
    public String provider() {
        return PROVIDER;
    }

    /** Builds an {@link AnthropicModel}. A bad setting throws {@link InvalidInputException}. Not thread-safe. */
    public static final class Builder {
        private final ClientSettings settings = new ClientSettings("https://api.anthropic.com");

        private Builder() {}

        /** Sets the key, without any white space around it. Required, unless a header carries a token. */
        public Builder apiKey(String apiKey) {
            settings.apiKey(apiKey);
            return this;
        }

        /**
         * Sets where the key comes from, for one that expires. The supplier is asked before each request, from any
         * thread, so it should keep its token until that is due. If it throws, the call fails in a way that passes.
         */
        public Builder apiKey(Supplier<String> apiKey) {
            settings.apiKey = requireNonNull(apiKey, "apiKey");
            return this;
        }

        /** Sets where the API is, with or without {@code /v1}; {@code https://api.anthropic.com} by default. */
        public Builder baseUrl(String baseUrl) {
            settings.baseUrl(baseUrl);
            return this;
        }

        /** Names the model as its provider does. Required. */
        public Builder model(String model) {
            settings.model(model);
            return this;
        }

        /** Adds a header to every request. Its value is kept out of error messages, as the key is. */
        public Builder header(String name, String value) {
            settings.header(name, value);
            return this;
        }

        /** Adds a header whose value is asked for before each request, as with {@link #apiKey(Supplier)}. */
        public Builder header(String name, Supplier<String> value) {
            settings.header(name, value);
            return this;
        }

        /** Adds a field to every request, such as {@code thinking}: a scalar, map, list or tree. */
        public Builder parameter(String name, Object value) {
            settings.parameter(name, value);
            return this;
        }

        /** Sets the largest reply that is read, after decompression; 8 MiB by default. */
        public Builder maxReplyBytes(int bytes) {
            settings.maxReplyBytes(bytes);
            return this;
        }

        /** Sets the clock against which a {@code Retry-After} date is read when the server sends no date of its own. */
        public Builder clock(InstantSource clock) {
            settings.clock = requireNonNull(clock, "clock");
            return this;
        }

        /** The client. It opens no connection until it is called. */
        public AnthropicModel build() {
            if (!settings.hasCredentials()) {
                throw new InvalidInputException("apiKey", "is required");
            }
            return new AnthropicModel(settings);
        }
    }
}
