package dev.watchpost.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.FinishReasons;
import dev.watchpost.model.internal.RawReply;
import dev.watchpost.model.internal.Turns;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a reply in the Chat Completions format, as OpenAI and its imitators write it. */
final class OpenAiReplies {
    /** Fields that are rebuilt from the turn, or that belong to replies alone and are refused in a request. */
    private static final Set<String> STANDARD_MESSAGE_FIELDS =
            Set.of("role", "content", "tool_calls", "function_call", "refusal", "annotations", "audio");

    private static final Set<String> STANDARD_CALL_FIELDS = Set.of("id", "type", "function", "index", "custom");

    private OpenAiReplies() {}

    static RawReply read(JsonNode reply, ChatRequest request) {
        JsonNode choice = reply.at("/choices/0");
        JsonNode message = choice.path("message");
        String refusal = refusal(message);
        String reason = refusal.isEmpty() ? Turns.choiceFinishReason(choice) : FinishReasons.REFUSAL;
        // A filter, or a limit that was spent on thinking, may leave no message at all.
        if (!isWellFormed(message) && !FinishReasons.isTrouble(reason)) {
            throw FinishReasons.garbled(message.isObject() ? "its message is malformed" : "it has no message");
        }
        List<ToolCall> calls = Turns.mended(calls(message), request);
        return new RawReply(
                refusal.isEmpty() ? parts(message.path("content"), "text") : refusal,
                calls,
                reason,
                usage(reply.path("usage")),
                providerData(message, calls),
                reply.path("system_fingerprint").asText(""));
    }

    private static boolean isWellFormed(JsonNode message) {
        JsonNode content = message.path("content");
        return message.isObject()
                && (!message.hasNonNull("content") || content.isTextual() || content.isArray())
                && (!message.hasNonNull("tool_calls")
                        || message.path("tool_calls").isArray());
    }

    private static String refusal(JsonNode message) {
        JsonNode content = message.path("content");
        return message.path("refusal").asText("") + (content.isArray() ? parts(content, "refusal") : "");
    }

    private static String parts(JsonNode content, String type) {
        if (!content.isArray()) {
            return content.asText("");
        }
        return content.valueStream()
                .filter(part -> part.path("type").asText().equals(type))
                .map(part -> part.path(type).asText(""))
                .collect(Collectors.joining());
    }

    private static List<ToolCall> calls(JsonNode message) {
        if (message.path("tool_calls").isEmpty()
                && !message.at("/function_call/name").asText("").isEmpty()) {
            return List.of(call("", message.path("function_call")));
        }
        return message.path("tool_calls")
                .valueStream()
                .map(call -> call(call.path("id").asText(""), call.path("function")))
                .toList();
    }

    static ToolCall call(String id, JsonNode function) {
        JsonNode arguments = function.path("arguments");
        return new ToolCall(
                id,
                function.path("name").asText(""),
                arguments.isContainerNode() ? arguments.toString() : arguments.asText(""));
    }

    private static ObjectNode providerData(JsonNode message, List<ToolCall> calls) {
        ObjectNode additions = additions(message, STANDARD_MESSAGE_FIELDS);
        JsonNode content = message.path("content");
        // Parts can hold reasoning, and a server that wrote "" may not read null.
        if (content.isArray() || "".equals(content.textValue())) {
            additions.set("content", content);
        }
        ObjectNode data = Json.object().set("message", additions);
        for (int i = 0; i < calls.size(); i++) {
            ObjectNode callAdditions = additions(message.path("tool_calls").path(i), STANDARD_CALL_FIELDS);
            if (!callAdditions.isEmpty()) {
                data.withObjectProperty("calls").set(calls.get(i).id(), callAdditions);
            }
        }
        return data;
    }

    private static ObjectNode additions(JsonNode node, Set<String> standard) {
        ObjectNode additions = Json.object();
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            if (!standard.contains(field.getKey()) && !field.getValue().isNull()) {
                additions.set(field.getKey(), field.getValue());
            }
        }
        return additions;
    }

    private static Usage usage(JsonNode usage) {
        long cacheRead = Stream.of("/prompt_tokens_details/cached_tokens", "/prompt_cache_hit_tokens", "/cached_tokens")
                .mapToLong(pointer -> usage.at(pointer).asLong())
                .max()
                .orElseThrow();
        return Turns.inclusiveUsage(
                usage.path("prompt_tokens").asLong(),
                usage.at("/prompt_tokens_details/cache_write_tokens").asLong(),
                cacheRead,
                usage.path("completion_tokens").asLong(),
                usage.path("total_tokens").asLong());
    }
}
