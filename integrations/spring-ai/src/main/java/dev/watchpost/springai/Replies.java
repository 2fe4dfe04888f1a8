package dev.watchpost.springai;

import static dev.watchpost.model.internal.Accessors.number;
import static dev.watchpost.model.internal.Accessors.orZero;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.Accessors;
import dev.watchpost.model.internal.FinishReasons;
import dev.watchpost.model.internal.RawReply;
import dev.watchpost.model.internal.Turns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;

/** Turns Spring AI's response into our reply. Modules split one reply into a generation for each of its parts. */
final class Replies {
    static final String METADATA = "metadata";

    private Replies() {}

    static RawReply read(@Nullable ChatResponse response, ChatRequest request) {
        if (response == null || response.getResults().isEmpty()) {
            throw FinishReasons.garbled("the response holds no reply");
        }
        Object choice = choice(response.getResults().get(0));
        List<Generation> generations = response.getResults().stream()
                .filter(generation -> choice(generation).equals(choice))
                .toList();
        List<AssistantMessage> parts = generations.stream()
                .map(Generation::getOutput)
                .filter(part -> !isThought(part))
                .toList();
        Map<String, Object> metadata = new LinkedHashMap<>();
        parts.forEach(part -> metadata.putAll(part.getMetadata()));
        String refusal = metadata.get("refusal") instanceof String words ? words : "";
        String text = parts.stream()
                .map(AssistantMessage::getText)
                .filter(Objects::nonNull)
                .collect(Collectors.joining());
        return new RawReply(
                refusal.isEmpty() ? text : refusal,
                Turns.mended(calls(parts), request),
                refusal.isEmpty() ? finishReason(generations) : FinishReasons.REFUSAL,
                usage(response.getMetadata().getUsage()),
                Json.object().set(METADATA, Metadata.write(metadata)),
                response.getMetadata().get("system-fingerprint") instanceof String fingerprint ? fingerprint : "");
    }

    /** Which of several alternative replies the generation belongs to, if the model's options ask for more than one. */
    private static Object choice(Generation generation) {
        Map<String, Object> metadata = generation.getOutput().getMetadata();
        return String.valueOf(metadata.getOrDefault("candidateIndex", metadata.getOrDefault("index", 0)));
    }

    /** Google's module flags a thought. Anthropic's gives it its signature, or its data if it is redacted. */
    private static boolean isThought(AssistantMessage part) {
        Map<String, Object> metadata = part.getMetadata();
        return !part.hasToolCalls()
                && (Boolean.TRUE.equals(metadata.get("isThought"))
                        || metadata.containsKey("signature")
                        || metadata.containsKey("data"));
    }

    private static List<ToolCall> calls(List<AssistantMessage> parts) {
        return parts.stream()
                .flatMap(part -> part.getToolCalls().stream())
                .map(call -> new ToolCall(
                        requireNonNullElse(call.id(), ""),
                        requireNonNullElse(call.name(), ""),
                        requireNonNullElse(call.arguments(), "")))
                .toList();
    }

    /** OpenAI's module gives no reason where it met an unknown one, and tells of that only in the message's metadata. */
    private static String finishReason(List<Generation> generations) {
        String reason = "";
        for (Generation generation : generations) {
            Object given = generation.getMetadata().getFinishReason();
            Object said =
                    given != null ? given : generation.getOutput().getMetadata().getOrDefault("finishReason", "");
            reason = said.toString().isEmpty() || FinishReasons.isTrouble(reason) ? reason : said.toString();
        }
        return reason;
    }

    private static Usage usage(org.springframework.ai.chat.metadata.Usage usage) {
        Object original = usage.getNativeUsage();
        long prompt = orZero(usage.getPromptTokens());
        long completion = orZero(usage.getCompletionTokens());
        long total = orZero(usage.getTotalTokens());
        // Spring AI 1 has the cache's counts only in the provider's own object.
        long cacheWrite =
                Math.max(number(usage, "getCacheWriteInputTokens"), number(original, "cacheCreationInputTokens"));
        long geminiCacheRead = number(usage, "getCachedContentTokenCount");
        long cacheRead = Math.max(
                Math.max(geminiCacheRead, number(usage, "getCacheReadInputTokens")),
                number(original, "cacheReadInputTokens") + number(original, "promptTokensDetails", "cachedTokens"));
        // Spring AI does not say whether the prompt's count includes the cache. Unless that is known, err on the dear
        // side.
        return Accessors.get(original, "promptTokensDetails").isPresent() || geminiCacheRead > 0
                ? Turns.inclusiveUsage(prompt, cacheWrite, cacheRead, completion, total)
                : Turns.exclusiveUsage(prompt, cacheWrite, cacheRead, completion, total);
    }
}
