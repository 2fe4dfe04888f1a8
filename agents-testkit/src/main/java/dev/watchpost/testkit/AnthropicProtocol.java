package dev.watchpost.testkit;

import static dev.watchpost.testkit.ConversationRules.require;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.internal.Turns;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Anthropic Messages. A reply's provider data travels as a redacted thinking block. */
final class AnthropicProtocol implements ModelProtocol {
    private static final Pattern CALL_ID = Pattern.compile("[a-zA-Z0-9_-]+");

    @Override
    public String key(Headers headers) {
        return requireNonNullElse(headers.getFirst("x-api-key"), "");
    }

    @Override
    public VendorRules vendorRules() {
        return new AnthropicRules();
    }

    @Override
    public ChatRequest read(Headers headers, JsonNode body) {
        require(headers.containsKey("anthropic-version"), "the anthropic-version header is required");
        require(body.hasNonNull("model") && body.hasNonNull("max_tokens"), "model and max_tokens are required");
        require(body.findValues("cache_control").size() <= 4, "at most 4 blocks may have cache_control");
        List<Message> messages = new ArrayList<>();
        for (JsonNode message : body.path("messages")) {
            String role = message.path("role").asText();
            List<JsonNode> blocks = blocks(message.path("content"));
            require(!blocks.isEmpty(), "a message must have content");
            switch (role) {
                case "assistant" -> messages.add(assistant(blocks));
                case "user" -> addUser(blocks, messages);
                default -> throw new ConversationRules.Violation("unexpected role: " + role);
            }
        }
        return ChatRequest.builder()
                .system(body.has("system") ? List.of(system(body.get("system"))) : List.of())
                .tools(body.path("tools")
                        .valueStream()
                        .map(AnthropicProtocol::tool)
                        .toList())
                .messages(messages)
                .maxOutputTokens(body.path("max_tokens").asInt())
                .build();
    }

    private static PromptSection system(JsonNode system) {
        return new PromptSection("system", system.isTextual() ? system.asText() : text(blocks(system)), false);
    }

    private static ToolSpec tool(JsonNode tool) {
        boolean builtIn = !tool.path("type").asText("custom").equals("custom");
        require(builtIn != tool.has("input_schema"), "custom tools, and no others, must have an input_schema");
        JsonNode schema = builtIn ? Json.object().put("type", "object") : tool.path("input_schema");
        return new ToolSpec(tool.path("name").asText(), tool.path("description").asText(), schema);
    }

    private static List<JsonNode> blocks(JsonNode content) {
        List<JsonNode> blocks = content.isTextual()
                ? List.of(Json.object().put("type", "text").set("text", content))
                : content.valueStream().toList();
        require(
                blocks.stream()
                        .noneMatch(block ->
                                is(block, "text") && block.path("text").asText().isBlank()),
                "text blocks must not be blank");
        return blocks;
    }

    private static Message assistant(List<JsonNode> blocks) {
        List<ToolCall> calls = new ArrayList<>();
        JsonNode providerData = null;
        for (JsonNode block : blocks) {
            if (is(block, "tool_use")) {
                String id = block.path("id").asText();
                require(CALL_ID.matcher(id).matches(), "not a valid tool_use id: " + id);
                require(block.path("input").isObject(), "the input of " + id + " must be an object");
                calls.add(new ToolCall(
                        id, block.path("name").asText(), block.path("input").toString()));
            } else if (is(block, "redacted_thinking")) {
                providerData = JsonLimits.parseReply(block.path("data").asText());
            }
        }
        return new Message.Assistant(text(blocks), calls, providerData);
    }

    private static void addUser(List<JsonNode> blocks, List<Message> messages) {
        List<ToolAnswer> answers = blocks.stream()
                .takeWhile(block -> is(block, "tool_result"))
                .map(block -> ModelProtocol.answer(
                        messages,
                        block.path("tool_use_id").asText(),
                        ModelProtocol.text(block.path("content")),
                        block.path("is_error").asBoolean()))
                .toList();
        if (!answers.isEmpty()) {
            messages.add(new Message.ToolAnswers(answers));
        }
        for (JsonNode block : blocks.subList(answers.size(), blocks.size())) {
            require(!is(block, "tool_result"), "tool_result blocks must come before any text");
            messages.add(new Message.User(block.path("text").asText()));
        }
    }

    private static String text(List<JsonNode> blocks) {
        return ModelProtocol.text(Json.array().addAll(blocks));
    }

    private static boolean is(JsonNode block, String type) {
        return block.path("type").asText().equals(type);
    }

    @Override
    public ObjectNode write(ChatReply reply, String model) {
        ObjectNode body = Json.object()
                .put("id", "msg_loopback")
                .put("type", "message")
                .put("role", "assistant")
                .put("model", model);
        ArrayNode content = body.putArray("content");
        Message.Assistant message = reply.message();
        if (message.providerData() != null) {
            content.addObject()
                    .put("type", "redacted_thinking")
                    .put("data", message.providerData().toString());
        }
        if (!message.text().isEmpty()) {
            content.addObject().put("type", "text").put("text", message.text());
        }
        for (ToolCall call : message.toolCalls()) {
            content.addObject()
                    .put("type", "tool_use")
                    .put("id", call.id())
                    .put("name", call.name())
                    .set("input", Json.parse(Turns.replayableArguments(call)));
        }
        body.put(
                "stop_reason",
                switch (reply.stopReason()) {
                    case END -> "end_turn";
                    case TOOL_CALLS -> "tool_use";
                    case LENGTH -> "max_tokens";
                    case REFUSAL -> "refusal";
                    case PAUSE -> "pause_turn";
                });
        body.putObject("usage")
                .put("input_tokens", reply.usage().input())
                .put("cache_creation_input_tokens", reply.usage().cacheWrite())
                .put("cache_read_input_tokens", reply.usage().cacheRead())
                .put("output_tokens", reply.usage().output());
        return body;
    }

    @Override
    public ObjectNode error(String type, String message) {
        ObjectNode body = Json.object().put("type", "error");
        body.putObject("error").put("type", type).put("message", message);
        return body;
    }

    @Override
    public JsonNode contextTooLong() {
        return error("invalid_request_error", "prompt is too long: 200001 tokens > 200000 maximum");
    }

    @Override
    public JsonNode spendCap() {
        ObjectNode body = error("rate_limit_error", "The spend limit has been reached.");
        body.withObject("/error/details").put("error_code", "enforced_spend_limit_reached");
        return body;
    }
}
