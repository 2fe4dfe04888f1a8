package dev.watchpost.llm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import java.time.InstantSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A model behind OpenAI's Chat Completions API, or behind a server that imitates it. Each call is one HTTP request,
 * never repeated or redirected. Fields that a server adds to its reply, such as reasoning and signatures, go back as
 * they came. Thread-safe.
 */
public final class OpenAiModel implements ChatModel {
    /** The request field that limits a reply's length. */
    public enum LengthField {
        /** What OpenAI's reasoning models demand. Ollama ignores it. */
        MAX_COMPLETION_TOKENS,
        /** What compatible servers read. */
        MAX_TOKENS
    }

    private final String model;
    private final String provider;
    private final String lengthField;
    private final ObjectNode parameters;
    private final Endpoint endpoint;

    private OpenAiModel(ClientSettings settings, String provider, LengthField lengthField) {
        this.model = settings.model();
        this.provider = provider;
        this.lengthField = Text.name(lengthField);
        this.parameters = settings.parameters.deepCopy();
        this.endpoint = new Endpoint(
                settings.urlEndingIn("chat", "completions"),
                settings.apiKey.isEmpty() ? Map.of() : Map.of("Authorization", "Bearer " + settings.apiKey),
                settings);
    }

    /** Starts a client. It needs a model, and a key or the base URL of a server that wants none. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public ChatReply chat(ChatRequest request) {
        JsonNode body = OpenAiRequests.write(request, model, lengthField).setAll(parameters);
        return OpenAiReplies.read(endpoint.post(body, request.timeout(), OpenAiReplies.MESSAGE), request, model);
    }

    @Override
    public String name() {
        return model;
    }

    @Override
    public String provider() {
        return provider;
    }

    /** Builds an {@link OpenAiModel}. A bad setting throws {@link InvalidInputException}. Not thread-safe. */
    public static final class Builder {
        private final ClientSettings settings = new ClientSettings("https://api.openai.com/v1");
        private String provider = "openai";
        private @Nullable LengthField lengthField;

        private Builder() {}

        /** Sets the key, without any white space around it. Only OpenAI's own server requires one. */
        public Builder apiKey(String apiKey) {
            settings.apiKey(apiKey);
            return this;
        }

        /** Sets what comes before {@code /chat/completions}; {@code https://api.openai.com/v1} by default. */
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

        /** Adds a field to every request, such as {@code reasoning_effort}: a scalar, map, list or tree. */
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

        /** Sets how length is limited: by default the newer field for OpenAI and Azure, the older one elsewhere. */
        public Builder lengthField(LengthField lengthField) {
            this.lengthField = lengthField;
            return this;
        }

        /** Names who serves the model, for traces; {@code openai} by default. */
        public Builder provider(String provider) {
            this.provider = requireNonNull(provider, "provider");
            return this;
        }

        /** The client. It opens no connection until it is called. */
        public OpenAiModel build() {
            String host = settings.baseUrl.host();
            boolean openAi = host.endsWith(".openai.com");
            if (openAi && settings.apiKey.isEmpty()) {
                throw new InvalidInputException("apiKey", "is required, unless baseUrl names a server that needs none");
            }
            LengthField usual = openAi || host.endsWith(".openai.azure.com")
                    ? LengthField.MAX_COMPLETION_TOKENS
                    : LengthField.MAX_TOKENS;
            return new OpenAiModel(settings, provider, requireNonNullElse(lengthField, usual));
        }
    }
}
