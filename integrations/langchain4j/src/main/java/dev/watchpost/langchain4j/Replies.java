package dev.watchpost.langchain4j;

import static dev.watchpost.model.internal.Accessors.number;
import static dev.watchpost.model.internal.Accessors.orZero;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.Accessors;
import dev.watchpost.model.internal.Turns;
import java.util.List;
import java.util.Map;

/** Turns LangChain4j's response into our reply. */
final class Replies {
    private static final String MODEL = "langchain4j_model";

    private Replies() {}

    static ChatReply read(ChatResponse response, ChatRequest request, String model) {
        AiMessage message = response.aiMessage();
        List<ToolCall> calls = Turns.mended(
                message.toolExecutionRequests().stream()
                        .map(call -> new ToolCall(
                                requireNonNullElse(call.id(), ""),
                                requireNonNullElse(call.name(), ""),
                                requireNonNullElse(call.arguments(), "")))
                        .toList(),
                request);
        // Signatures of thoughts are among the attributes.
        JsonNode providerData = Json.object()
                .put(MODEL, model)
                .put("thinking", message.thinking())
                .set("attributes", Json.tree(message.attributes()));
        return Turns.metered(
                request,
                new Message.Assistant(requireNonNullElse(message.text(), ""), calls, providerData),
                Turns.stopReason(String.valueOf(response.finishReason()), calls),
                response.tokenUsage() == null ? Usage.NONE : usage(response.tokenUsage()));
    }

    /** A message that starts with the thinking and attributes of the turn, if this model wrote it. */
    static AiMessage.Builder restore(Message.Assistant turn, String model) {
        JsonNode data = turn.providerData();
        if (data == null || !data.path(MODEL).asText().equals(model)) {
            return AiMessage.builder();
        }
        return AiMessage.builder()
                .thinking(data.path("thinking").textValue())
                .attributes(
                        Json.MAPPER.convertValue(data.path("attributes"), new TypeReference<Map<String, Object>>() {}));
    }

    private static Usage usage(TokenUsage usage) {
        if (Accessors.isA(usage, "dev.langchain4j.model.openai.OpenAiTokenUsage")) {
            return OpenAiModule.usage(usage);
        }
        // Anthropic's and Bedrock's modules count the cache beside the input, under these names.
        return Turns.exclusiveUsage(
                orZero(usage.inputTokenCount()),
                number(usage, "cacheCreationInputTokens").orElse(0)
                        + number(usage, "cacheWriteInputTokens").orElse(0),
                number(usage, "cacheReadInputTokens").orElse(0),
                orZero(usage.outputTokenCount()),
                orZero(usage.totalTokenCount()));
    }
}
