package dev.watchpost.langchain4j;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.exception.NonRetriableException;
import dev.langchain4j.exception.UnsupportedFeatureException;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.internal.BridgedCall;
import dev.watchpost.model.internal.ModelCalls;
import dev.watchpost.model.internal.ModelFamily;
import dev.watchpost.model.internal.ProviderError;
import java.util.Optional;

/**
 * A LangChain4j chat model as a {@link ChatModel}. Build that model with {@code maxRetries(0)}: the runtime does the
 * retrying, and cannot count the cost of attempts that it does not see. Each call runs on a thread of its own, so that
 * it can be given up at the request's timeout. Thread-safe if the wrapped model is.
 *
 * <p>The caller's thread-local context does not reach that thread, and a client that ignores interruption goes on until
 * its own timeout. For a provider's module that was not tested, cached tokens are counted beside the prompt's, which
 * can overstate the cost.
 *
 * <p>LangChain4j does not expose {@code Retry-After}, so only a wait in an error's body is seen. Reasoning goes back to
 * the model only with {@code returnThinking} and {@code sendThinking}. Its OpenAI module drops Gemini's signatures, and
 * leaves {@code additionalProperties} out of a tool's schema, which the runtime still enforces.
 */
public final class LangChain4jModel implements ChatModel {
    private final dev.langchain4j.model.chat.ChatModel model;
    private final String name;
    private final ModelFamily family;
    private final ModelCalls calls;

    private LangChain4jModel(dev.langchain4j.model.chat.ChatModel model, String name) {
        this.model = requireNonNull(model, "model");
        this.name = name;
        this.family =
                ModelFamily.of(name + " " + model.defaultRequestParameters().modelName(), provider());
        this.calls =
                new ModelCalls("langchain4j_model", name, family, provider().equals("ollama"));
    }

    /**
     * Wraps a model under the name that it was built with.
     *
     * @throws InvalidInputException if the model does not tell its name, by which its price is looked up
     */
    public static LangChain4jModel of(dev.langchain4j.model.chat.ChatModel model) {
        String name = model.defaultRequestParameters().modelName();
        if (name == null) {
            throw new InvalidInputException("model", "does not tell its name; pass one to LangChain4jModel.of");
        }
        return of(model, name);
    }

    /** Wraps a model under this name, by which its price is looked up and its calls are recorded. */
    public static LangChain4jModel of(dev.langchain4j.model.chat.ChatModel model, String name) {
        return new LangChain4jModel(model, requireNonNull(name, "name"));
    }

    @Override
    public ChatReply chat(ChatRequest request) {
        return calls.make(request, sendable -> Replies.read(send(sendable), sendable));
    }

    private ChatResponse send(ChatRequest request) {
        var translated =
                Requests.write(request, family, provider().equals("anthropic"), model.defaultRequestParameters());
        return BridgedCall.run(
                request.timeout(),
                () -> chatOrRefuse(translated),
                cause -> cause instanceof HttpException http
                        ? Optional.of(new ProviderError(
                                http.statusCode(), header -> Optional.empty(), String.valueOf(http.getMessage())))
                        : Optional.empty(),
                cause -> cause instanceof NonRetriableException || cause instanceof UnsupportedFeatureException);
    }

    private ChatResponse chatOrRefuse(dev.langchain4j.model.chat.request.ChatRequest request) {
        try {
            return model.chat(request);
        } catch (ContentFilteredException e) {
            return ChatResponse.builder()
                    .aiMessage(AiMessage.from(""))
                    .finishReason(FinishReason.CONTENT_FILTER)
                    .build();
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String provider() {
        return switch (model.provider()) {
            case OPEN_AI -> "openai";
            case AZURE_OPEN_AI -> "azure.ai.openai";
            case AMAZON_BEDROCK -> "aws.bedrock";
            case GOOGLE_AI_GEMINI, GOOGLE_GENAI -> "gcp.gemini";
            case GOOGLE_VERTEX_AI_GEMINI, GOOGLE_VERTEX_AI_ANTHROPIC -> "gcp.vertex_ai";
            case OTHER -> ChatModel.super.provider();
            default -> Text.name(model.provider());
        };
    }
}
