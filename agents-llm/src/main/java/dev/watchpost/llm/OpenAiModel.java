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
import dev.watchpost.model.ModelException;
import dev.watchpost.model.internal.ModelCalls;
import dev.watchpost.model.internal.ModelFamily;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A model behind OpenAI's Chat Completions or Responses API, or behind a server that imitates one. A request is never
 * repeated or redirected. Reasoning, signatures and other fields that a server adds to its reply go back as they came.
 * Thread-safe.
 *
 * <p>It tolerates tool calls with the finish reason {@code stop} or none, arguments as an object, blank or repeated
 * call ids, content as a list of parts, and an error inside an array. It sends only one system message. These formats
 * have no error flag, so a failed call's answer starts with {@code Error:}.
 *
 * <p>Input tokens are the prompt's less those written to or read from the cache. Output tokens are the completion's, or
 * the total less the prompt if that is more, since Gemini reports its reasoning only in the total.
 */
public final class OpenAiModel implements ChatModel {
    /** One of OpenAI's wire formats. Later releases may add to these. */
    public enum Api {
        /** {@code /chat/completions}, which compatible servers speak. */
        CHAT_COMPLETIONS,
        /** {@code /responses}, which OpenAI's newer models need for tools. The provider is told to store nothing. */
        RESPONSES
    }

    /** The request field that limits a reply's length. */
    public enum LengthField {
        /** What OpenAI's reasoning models demand. Ollama ignores it. */
        MAX_COMPLETION_TOKENS,
        /** What compatible servers read. */
        MAX_TOKENS
    }

    private static final Pattern OPENAI_REASONING_MODEL = Pattern.compile("(gpt-[5-9]|o[1-9])\\b.*");

    private final String model;
    private final String provider;
    private final ModelFamily family;
    private final String lengthField;
    private final ObjectNode parameters;
    private final Endpoint chatEndpoint;
    private final Endpoint responsesEndpoint;
    private final ModelCalls chatCalls;
    private final ModelCalls responsesCalls;
    private volatile Api api;

    private OpenAiModel(ClientSettings settings, String provider, LengthField lengthField, @Nullable Api chosen) {
        this.model = settings.model();
        this.provider = provider;
        this.family = ModelFamily.of(model, provider);
        this.lengthField = Text.name(lengthField);
        this.parameters = settings.parameters.deepCopy();
        this.api = requireNonNullElse(chosen, Api.CHAT_COMPLETIONS);
        OpenAiAddress address = new OpenAiAddress(settings.baseUrl);
        Credentials credentials = new Credentials(settings, "Authorization", "Bearer ");
        chatEndpoint = new Endpoint(address.chatCompletions(), Map.of(), credentials, chosen == null, settings);
        responsesEndpoint = new Endpoint(address.responses(), Map.of(), credentials, false, settings);
        boolean ollama = settings.isOllama(provider);
        chatCalls = new ModelCalls("openai_model", model, family, ollama);
        // Azure cannot read reasoning that OpenAI encrypted, though the model has the same name.
        responsesCalls = new ModelCalls("responses_model", model + " at " + settings.baseUrl.host(), family, ollama);
    }

    /** Starts a client. It needs a model, and a key or the base URL of a server that wants none. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public ChatReply chat(ChatRequest request) {
        if (api == Api.RESPONSES) {
            return respond(request);
        }
        long start = System.nanoTime();
        try {
            return complete(request);
        } catch (Endpoint.WrongApi e) {
            Duration left = request.timeout().minusNanos(System.nanoTime() - start);
            ChatReply reply = respondInstead(request.toBuilder().timeout(left).build());
            api = Api.RESPONSES;
            return reply;
        }
    }

    private ChatReply complete(ChatRequest request) {
        return chatCalls.make(request, sendable -> {
            JsonNode body =
                    OpenAiRequests.write(sendable, model, family, lengthField).setAll(parameters);
            return OpenAiReplies.read(
                    chatEndpoint.post(
                            body,
                            request.timeout(),
                            reply -> reply.at("/choices/0").isObject()),
                    sendable);
        });
    }

    private ChatReply respond(ChatRequest request) {
        return responsesCalls.make(request, sendable -> {
            JsonNode body = ResponsesRequests.write(sendable, model, parameters);
            return ResponsesReplies.read(
                    responsesEndpoint.post(
                            body,
                            request.timeout(),
                            reply -> reply.path("output").isArray()),
                    sendable);
        });
    }

    private ChatReply respondInstead(ChatRequest request) {
        try {
            return respond(request);
        } catch (ModelException e) {
            throw new ModelException(
                    e.kind(),
                    "this model needs OpenAI's Responses API, but " + e.getMessage(),
                    e.retryAfter().orElse(null),
                    e.getCause());
        }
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
        private @Nullable Api api;

        private Builder() {}

        /** Sets the key, without any white space around it. Only OpenAI's own server requires one. */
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

        /**
         * Sets the wire format. Unless this is set, the client speaks Chat Completions until the server refuses a
         * request and names Responses as the way to make it. That request and all later ones then go there.
         */
        public Builder api(Api api) {
            this.api = requireNonNull(api, "api");
            return this;
        }

        /** Sets what comes before the API's path; {@code https://api.openai.com/v1} by default. */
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

        /** Adds a field to every request, such as {@code service_tier}: a scalar, map, list or tree. */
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

        /**
         * Sets how Chat Completions is told the length: by default the newer field for OpenAI, Azure and OpenAI's
         * reasoning models, and the older one elsewhere.
         */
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
            OpenAiAddress address = new OpenAiAddress(settings.baseUrl);
            if (address.isOpenAi() && !settings.hasCredentials()) {
                throw new InvalidInputException("apiKey", "is required, unless baseUrl names a server that needs none");
            }
            Api chosen = api == null && address.namesResponses() ? Api.RESPONSES : api;
            for (String name : ResponsesRequests.OWN_PARAMETERS) {
                if (chosen == Api.RESPONSES && settings.parameters.has(name)) {
                    throw new InvalidInputException("parameter " + name, "is set by the client itself");
                }
            }
            boolean newer = address.isOpenAi()
                    || address.isAzure()
                    || OPENAI_REASONING_MODEL.matcher(settings.model()).matches();
            LengthField usual = newer ? LengthField.MAX_COMPLETION_TOKENS : LengthField.MAX_TOKENS;
            return new OpenAiModel(settings, provider, requireNonNullElse(lengthField, usual), chosen);
        }
    }
}
