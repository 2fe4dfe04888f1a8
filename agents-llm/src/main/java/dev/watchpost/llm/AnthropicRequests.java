package dev.watchpost.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.ToolSpec;
import java.util.ArrayList;
import java.util.List;

/** Writes a request in the Messages format. */
final class AnthropicRequests {
    private AnthropicRequests() {}

    static ObjectNode write(ChatRequest request, String model) {
        ObjectNode body = Json.object().put("model", model).put("max_tokens", request.maxOutputTokens());
        AnthropicToolNames names = new AnthropicToolNames(request);
        ArrayNode system = system(request.system());
        if (!system.isEmpty()) {
            body.set("system", system);
        }
        request.tools().forEach(tool -> body.withArrayProperty("tools").add(tool(tool, names)));
        ArrayNode messages = body.putArray("messages");
        for (Message message : request.messages()) {
            if (message instanceof Message.User user) {
                append(messages, "user", text(user.text()));
            } else if (message instanceof Message.Assistant assistant) {
                content(assistant, names).forEach(block -> append(messages, "assistant", block));
            } else if (message instanceof Message.ToolAnswers results) {
                results.answers().forEach(answer -> append(messages, "user", result(answer)));
            }
        }
        return body;
    }

    /** The cache holds all that comes before its marker: the tools, and the sections up to the last stable one. */
    private static ArrayNode system(List<PromptSection> sections) {
        ArrayNode blocks = Json.array();
        ObjectNode lastStable = null;
        for (PromptSection section : sections) {
            if (!section.text().isBlank()) {
                ObjectNode block = text(blocks.isEmpty() ? section.text() : "\n\n" + section.text());
                blocks.add(block);
                lastStable = section.stable() ? block : lastStable;
            }
        }
        if (lastStable != null) {
            lastStable.putObject("cache_control").put("type", "ephemeral");
        }
        return blocks;
    }

    private static ObjectNode tool(ToolSpec tool, AnthropicToolNames names) {
        if (names.isBuiltIn(tool.name())) {
            return Json.object().put("type", tool.name()).put("name", names.theirs(tool.name()));
        }
        return Json.object()
                .put("name", tool.name())
                .put("description", tool.description())
                .set("input_schema", tool.inputSchema());
    }

    /** Neighbours of one role share a message, which keeps tool results ahead of any text that follows them. */
    private static void append(ArrayNode messages, String role, JsonNode block) {
        JsonNode last = messages.path(messages.size() - 1);
        JsonNode message = last.path("role").asText().equals(role)
                ? last
                : messages.addObject().put("role", role);
        message.withArrayProperty("content").add(block);
    }

    private static List<JsonNode> content(Message.Assistant turn, AnthropicToolNames names) {
        List<JsonNode> blocks = new ArrayList<>();
        JsonNode original =
                turn.providerData() == null ? Json.array() : turn.providerData().path(AnthropicReplies.CONTENT);
        // The original is of no use once the turn's calls differ from it: every call in it would need an answer.
        if (!original.isEmpty() && ids(AnthropicReplies.calls(original)).equals(ids(turn.toolCalls()))) {
            original.forEach(blocks::add);
        } else {
            blocks.add(text(turn.text()));
            turn.toolCalls().forEach(call -> blocks.add(toolUse(call, names)));
        }
        // The API writes blank text blocks, yet refuses to read them.
        blocks.removeIf(block -> block.path("type").asText().equals("text")
                && block.path("text").asText().isBlank());
        return blocks;
    }

    private static List<String> ids(List<ToolCall> calls) {
        return calls.stream().map(ToolCall::id).toList();
    }

    private static ObjectNode text(String text) {
        return Json.object().put("type", "text").put("text", text);
    }

    private static ObjectNode toolUse(ToolCall call, AnthropicToolNames names) {
        return Json.object()
                .put("type", "tool_use")
                .put("id", call.id())
                .put("name", names.theirs(call.name()))
                .set("input", Json.parse(call.arguments()));
    }

    private static ObjectNode result(ToolAnswer answer) {
        return Json.object()
                .put("type", "tool_result")
                .put("tool_use_id", answer.callId())
                .put("content", answer.error() && answer.content().isBlank() ? "The tool failed." : answer.content())
                .put("is_error", answer.error());
    }
}
