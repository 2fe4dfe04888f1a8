package dev.watchpost.llm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.RawReply;
import dev.watchpost.model.internal.Turns;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a reply in the Messages format. */
final class AnthropicReplies {
    /** Where a turn's provider data holds the content blocks as they came. */
    static final String CONTENT = "anthropic_content";

    private AnthropicReplies() {}

    static RawReply read(JsonNode reply, ChatRequest request) {
        JsonNode content = reply.path("content");
        String text = blocks(content, "text")
                .map(block -> block.path("text").asText(""))
                .collect(Collectors.joining());
        AnthropicToolNames names = new AnthropicToolNames(request);
        List<ToolCall> calls = Turns.mended(calls(content), request).stream()
                .map(call -> new ToolCall(call.id(), names.ours(call.name()), call.arguments()))
                .toList();
        JsonNode usage = reply.path("usage");
        return new RawReply(
                text,
                calls,
                Turns.finishReason(reply.path("stop_reason")),
                new Usage(
                        usage.path("input_tokens").asLong(),
                        usage.path("cache_creation_input_tokens").asLong(),
                        usage.path("cache_read_input_tokens").asLong(),
                        usage.path("output_tokens").asLong()),
                Json.object().set(CONTENT, content),
                "");
    }

    /** The calls that are ours to run; a {@code server_tool_use} block is not one. */
    static List<ToolCall> calls(JsonNode content) {
        return blocks(content, "tool_use")
                .map(block -> new ToolCall(
                        block.path("id").asText(""),
                        block.path("name").asText(""),
                        block.path("input").toString()))
                .toList();
    }

    private static Stream<JsonNode> blocks(JsonNode content, String type) {
        return content.valueStream().filter(block -> block.path("type").asText().equals(type));
    }
}
