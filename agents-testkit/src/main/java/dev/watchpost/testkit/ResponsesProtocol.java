package dev.watchpost.testkit;

import static dev.watchpost.testkit.ConversationRules.require;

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
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.Usage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** OpenAI Responses, with the keys and errors of Chat Completions. Provider data travels as encrypted reasoning. */
final class ResponsesProtocol extends OpenAiProtocol {
    @Override
    public VendorRules vendorRules() {
        return new ResponsesRules();
    }

    @Override
    public ChatRequest read(Headers headers, JsonNode body) {
        require(body.hasNonNull("model"), "model is required");
        require(!body.hasNonNull("previous_response_id"), "the previous response was not found");
        int limit = body.path("max_output_tokens").asInt(Integer.MAX_VALUE);
        require(limit >= 16, "max_output_tokens must be at least 16");
        List<PromptSection> system = new ArrayList<>();
        if (body.hasNonNull("instructions")) {
            system.add(
                    new PromptSection("instructions", body.path("instructions").asText(), false));
        }
        List<Message> messages = new ArrayList<>();
        body.path("input").forEach(item -> add(item, system, messages));
        return ChatRequest.builder()
                .system(system)
                .tools(body.path("tools")
                        .valueStream()
                        .map(ResponsesProtocol::tool)
                        .toList())
                .messages(messages)
                .maxOutputTokens(limit)
                .build();
    }

    private static ToolSpec tool(JsonNode tool) {
        return new ToolSpec(tool.path("name").asText(), tool.path("description").asText(), tool.path("parameters"));
    }

    private static void add(JsonNode item, List<PromptSection> system, List<Message> messages) {
        String type = item.path("type").asText("message");
        String kind = type.equals("message") ? item.path("role").asText() : type;
        String text = ModelProtocol.text(item.path("content"));
        String callId = item.path("call_id").asText();
        require(callId.length() <= 64, "call_id is too long: " + callId);
        switch (kind) {
            case "system", "developer" -> system.add(new PromptSection(kind, text, false));
            case "user" -> messages.add(new Message.User(text));
            case "assistant" -> extendTurn(messages, text, List.of(), null);
            case "reasoning" -> {
                JsonNode data =
                        JsonLimits.parseReply(item.path("encrypted_content").asText(""));
                extendTurn(messages, "", List.of(), data.isMissingNode() ? null : data);
            }
            case "function_call" -> {
                String name = item.path("name").asText();
                require(name.matches("[a-zA-Z0-9_-]+"), "not a valid name in the call " + callId);
                require(item.path("arguments").isTextual(), "a call's arguments must be a string");
                extendTurn(
                        messages,
                        "",
                        List.of(new ToolCall(
                                callId, name, item.path("arguments").asText())),
                        null);
            }
            case "function_call_output" -> addAnswer(callId, ModelProtocol.text(item.path("output")), messages);
            default -> throw new ConversationRules.Violation("unexpected item: " + kind);
        }
    }

    /** One turn is a row of items. */
    private static void extendTurn(
            List<Message> messages, String text, List<ToolCall> calls, @Nullable JsonNode providerData) {
        Message.Assistant turn = new Message.Assistant("", List.of(), null);
        if (!messages.isEmpty() && messages.get(messages.size() - 1) instanceof Message.Assistant begun) {
            turn = begun;
            messages.remove(messages.size() - 1);
        }
        List<ToolCall> all = new ArrayList<>(turn.toolCalls());
        all.addAll(calls);
        messages.add(new Message.Assistant(
                turn.text() + text, all, providerData == null ? turn.providerData() : providerData));
    }

    @Override
    public ObjectNode write(ChatReply reply, String model) {
        boolean cutOff = reply.stopReason() == StopReason.LENGTH;
        boolean filtered = reply.stopReason() == StopReason.REFUSAL;
        String status = cutOff || filtered ? "incomplete" : "completed";
        ObjectNode body = Json.object()
                .put("id", "resp_loopback")
                .put("object", "response")
                .put("created_at", 0)
                .put("model", model)
                .put("status", status)
                .putNull("error");
        if (cutOff || filtered) {
            body.putObject("incomplete_details").put("reason", cutOff ? "max_output_tokens" : "content_filter");
        }
        body.set("output", output(reply.message(), status));
        Usage usage = reply.usage();
        body.putObject("usage")
                .put("input_tokens", usage.total() - usage.output())
                .put("output_tokens", usage.output())
                .put("total_tokens", usage.total())
                .putObject("input_tokens_details")
                .put("cached_tokens", usage.cacheRead())
                .put("cache_write_tokens", usage.cacheWrite());
        return body;
    }

    private static ArrayNode output(Message.Assistant turn, String status) {
        ArrayNode output = Json.array();
        if (turn.providerData() != null) {
            output.addObject()
                    .put("type", "reasoning")
                    .put("id", "rs_loopback")
                    .put("encrypted_content", turn.providerData().toString())
                    .putArray("summary");
        }
        if (!turn.text().isEmpty() || turn.toolCalls().isEmpty()) {
            ObjectNode part = output.addObject()
                    .put("type", "message")
                    .put("id", "msg_loopback")
                    .put("role", "assistant")
                    .put("status", status)
                    .putArray("content")
                    .addObject()
                    .put("type", "output_text")
                    .put("text", turn.text());
            part.putArray("annotations");
            part.putArray("logprobs");
        }
        for (ToolCall call : turn.toolCalls()) {
            output.addObject()
                    .put("type", "function_call")
                    .put("id", "fc_" + call.id())
                    .put("status", status)
                    .put("call_id", call.id())
                    .put("name", call.name())
                    .put("arguments", call.arguments());
        }
        return output;
    }
}
