package dev.watchpost.springai;

import static dev.watchpost.model.internal.Accessors.orZero;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.Accessors;
import dev.watchpost.model.internal.Turns;
import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;

/** Turns Spring AI's response into our reply. */
final class Replies {
    private static final String MODEL = "spring_ai_model";

    private Replies() {}

    static ChatReply read(ChatResponse response, ChatRequest request, String model) {
        // Some modules give thoughts as generations of their own, ahead of the answer.
        Generation generation = response.getResults().stream()
                .reduce((earlier, later) -> earlier.getOutput().hasToolCalls() ? earlier : later)
                .orElseThrow(
                        () -> new ModelException(ModelException.Kind.IN_DOUBT, "the model's response holds no reply"));
        AssistantMessage message = generation.getOutput();
        List<ToolCall> calls = Turns.mended(
                message.getToolCalls().stream()
                        .map(call -> new ToolCall(
                                requireNonNullElse(call.id(), ""),
                                call.name(),
                                requireNonNullElse(call.arguments(), "")))
                        .toList(),
                request);
        String refusal = message.getMetadata().get("refusal") instanceof String words ? words : "";
        String text = refusal.isEmpty() ? requireNonNullElse(message.getText(), "") : refusal;
        return Turns.metered(
                request,
                new Message.Assistant(text, calls, providerData(message, model)),
                refusal.isEmpty()
                        ? Turns.stopReason(
                                String.valueOf(generation.getMetadata().getFinishReason()), calls)
                        : StopReason.REFUSAL,
                usage(response.getMetadata().getUsage()));
    }

    /** The metadata that the turn came with, if this model wrote it. */
    static Map<String, Object> metadata(Message.Assistant turn, String model) {
        JsonNode data = turn.providerData();
        return data == null || !data.path(MODEL).asText().equals(model)
                ? Map.of()
                : Json.MAPPER.convertValue(data.path("metadata"), new TypeReference<Map<String, Object>>() {});
    }

    /** Reasoning and signatures are text, or maps of it; other values would not come back from JSON as they were. */
    private static JsonNode providerData(AssistantMessage message, String model) {
        ObjectNode data = Json.object().put(MODEL, model);
        ObjectNode metadata = data.putObject("metadata");
        message.getMetadata().forEach((key, value) -> {
            if (value instanceof String
                    || (value instanceof Map<?, ?> map && map.values().stream().allMatch(String.class::isInstance))) {
                metadata.set(key, Json.tree(value));
            }
        });
        return data;
    }

    private static Usage usage(org.springframework.ai.chat.metadata.Usage usage) {
        long prompt = orZero(usage.getPromptTokens());
        long cacheWrite = orZero(usage.getCacheWriteInputTokens());
        long cacheRead = orZero(usage.getCacheReadInputTokens());
        long completion = orZero(usage.getCompletionTokens());
        long total = orZero(usage.getTotalTokens());
        Object original = usage.getNativeUsage();
        // Spring AI does not say whether the prompt's count includes the cache. Unless that is known, err on the dear
        // side.
        return original != null && Accessors.isA(original, "com.openai.models.completions.CompletionUsage")
                ? Turns.inclusiveUsage(prompt, cacheWrite, cacheRead, completion, total)
                : Turns.exclusiveUsage(prompt, cacheWrite, cacheRead, completion, total);
    }
}
