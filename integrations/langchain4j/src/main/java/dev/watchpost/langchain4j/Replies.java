package dev.watchpost.langchain4j;

import static dev.watchpost.model.internal.Accessors.number;
import static dev.watchpost.model.internal.Accessors.orZero;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.Accessors;
import dev.watchpost.model.internal.FinishReasons;
import dev.watchpost.model.internal.ModelFamily;
import dev.watchpost.model.internal.RawReply;
import dev.watchpost.model.internal.Turns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns LangChain4j's response into our reply. */
final class Replies {
    private Replies() {}

    static RawReply read(@Nullable ChatResponse response, ChatRequest request) {
        if (response == null) {
            throw FinishReasons.garbled("there is no response");
        }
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
        ObjectNode providerData =
                Json.object().put("thinking", message.thinking()).set("attributes", Json.tree(message.attributes()));
        JsonNode body = JsonLimits.parseReply(Accessors.get(response.metadata(), "rawHttpResponse", "body")
                .map(String::valueOf)
                .orElse(""));
        return new RawReply(
                requireNonNullElse(message.text(), ""),
                calls,
                finishReason(response, body),
                response.tokenUsage() == null ? Usage.NONE : usage(response.tokenUsage()),
                providerData,
                body.path("system_fingerprint").asText(""));
    }

    /** The server's own word where the module keeps it, since LangChain4j has constants for only four reasons. */
    private static String finishReason(ChatResponse response, JsonNode body) {
        if (body.has("stop_reason")) {
            return Turns.finishReason(body.path("stop_reason"));
        }
        if (body.has("choices")) {
            return Turns.choiceFinishReason(body.at("/choices/0"));
        }
        return response.finishReason() == null ? "" : response.finishReason().name();
    }

    /** A message that starts with the turn's thinking and attributes, or with the stand-ins that the model demands. */
    static AiMessage.Builder restore(Message.Assistant turn, ModelFamily family) {
        JsonNode data = requireNonNullElse(turn.providerData(), Json.object());
        Map<String, Object> attributes = new LinkedHashMap<>();
        if (data.has("attributes")) {
            attributes.putAll(
                    Json.MAPPER.convertValue(data.path("attributes"), new TypeReference<Map<String, Object>>() {}));
        }
        if (family == ModelFamily.GEMINI && !turn.toolCalls().isEmpty()) {
            attributes.putIfAbsent("thinking_signature", ModelFamily.UNSIGNED);
        }
        String thinking =
                data.path("thinking").asText(family == ModelFamily.DEEPSEEK ? ModelFamily.NO_REASONING : null);
        return AiMessage.builder().thinking(thinking).attributes(attributes);
    }

    private static Usage usage(TokenUsage usage) {
        if (Accessors.isA(usage, "dev.langchain4j.model.openai.OpenAiTokenUsage")) {
            return OpenAiModule.usage(usage);
        }
        // Anthropic's and Bedrock's modules count the cache beside the input, under these names.
        return Turns.exclusiveUsage(
                orZero(usage.inputTokenCount()),
                number(usage, "cacheCreationInputTokens") + number(usage, "cacheWriteInputTokens"),
                number(usage, "cacheReadInputTokens"),
                orZero(usage.outputTokenCount()),
                orZero(usage.totalTokenCount()));
    }
}
