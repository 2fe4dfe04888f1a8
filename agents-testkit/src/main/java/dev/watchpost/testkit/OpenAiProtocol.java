package dev.watchpost.testkit;

import static dev.watchpost.testkit.ConversationRules.require;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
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
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.Turns;
import java.util.ArrayList;
import java.util.List;

/** OpenAI Chat Completions. A reply's provider data travels as {@code reasoning_content}. */
class OpenAiProtocol implements ModelProtocol {
    @Override
    public String key(Headers headers) {
        return requireNonNullElse(headers.getFirst("Authorization"), "").replaceFirst("^Bearer ", "");
    }

    @Override
    public VendorRules vendorRules() {
        return new ChatCompletionsRules();
    }

    @Override
    public ChatRequest read(Headers headers, JsonNode body) {
        require(body.hasNonNull("model"), "model is required");
        require(
                !(body.hasNonNull("max_tokens") && body.hasNonNull("max_completion_tokens")),
                "set only one of max_tokens and max_completion_tokens");
        List<PromptSection> system = new ArrayList<>();
        List<Message> messages = new ArrayList<>();
        for (JsonNode message : body.path("messages")) {
            String role = message.path("role").asText();
            String text = ModelProtocol.text(message.path("content"));
            switch (role) {
                case "system", "developer" -> system.add(new PromptSection(role, text, false));
                case "user" -> messages.add(new Message.User(text));
                case "assistant" -> messages.add(assistant(message, text));
                case "tool" -> addAnswer(message.path("tool_call_id").asText(), text, messages);
                default -> throw new ConversationRules.Violation("unexpected role: " + role);
            }
        }
        return ChatRequest.builder()
                .system(system)
                .tools(body.path("tools")
                        .valueStream()
                        .map(tool -> tool.path("function"))
                        .map(tool -> new ToolSpec(
                                tool.path("name").asText(),
                                tool.path("description").asText(),
                                tool.path("parameters")))
                        .toList())
                .messages(messages)
                .maxOutputTokens(body.path("max_completion_tokens")
                        .asInt(body.path("max_tokens").asInt(Integer.MAX_VALUE)))
                .build();
    }

    private static Message assistant(JsonNode message, String text) {
        List<ToolCall> calls = new ArrayList<>();
        for (JsonNode call : message.path("tool_calls")) {
            JsonNode arguments = call.at("/function/arguments");
            require(call.path("type").asText().equals("function"), "a call's type must be function");
            require(arguments.isTextual(), "a call's arguments must be a string");
            calls.add(new ToolCall(
                    call.path("id").asText(), call.at("/function/name").asText(), arguments.asText()));
        }
        require(!calls.isEmpty() || !message.hasNonNull("tool_calls"), "tool_calls must not be empty");
        require(!calls.isEmpty() || message.hasNonNull("content"), "an assistant message needs content or tool_calls");
        JsonNode providerData =
                JsonLimits.parseReply(message.path("reasoning_content").asText(""));
        return new Message.Assistant(text, calls, providerData.isMissingNode() ? null : providerData);
    }

    /** The format has no error flag, so the flag is read back from the prefix that stands for it. */
    static void addAnswer(String id, String text, List<Message> messages) {
        boolean error = text.startsWith(Turns.ERROR_PREFIX);
        List<ToolAnswer> answers = new ArrayList<>();
        if (!messages.isEmpty() && messages.get(messages.size() - 1) instanceof Message.ToolAnswers earlier) {
            answers.addAll(earlier.answers());
            messages.remove(messages.size() - 1);
        }
        answers.add(
                ModelProtocol.answer(messages, id, error ? text.substring(Turns.ERROR_PREFIX.length()) : text, error));
        messages.add(new Message.ToolAnswers(answers));
    }

    @Override
    public ObjectNode write(ChatReply reply, String model) {
        ObjectNode body = Json.object()
                .put("id", "chatcmpl-loopback")
                .put("object", "chat.completion")
                .put("created", 0)
                .put("model", model);
        ObjectNode choice = body.putArray("choices").addObject().put("index", 0).putNull("logprobs");
        choice.set("message", message(reply.message()));
        choice.put(
                "finish_reason",
                switch (reply.stopReason()) {
                    case END, PAUSE -> "stop";
                    case TOOL_CALLS -> "tool_calls";
                    case LENGTH -> "length";
                    case REFUSAL -> "content_filter";
                });
        Usage usage = reply.usage();
        body.putObject("usage")
                .put("prompt_tokens", usage.total() - usage.output())
                .put("completion_tokens", usage.output())
                .put("total_tokens", usage.total())
                .putObject("prompt_tokens_details")
                .put("cached_tokens", usage.cacheRead())
                .put("cache_write_tokens", usage.cacheWrite());
        return body;
    }

    private static ObjectNode message(Message.Assistant turn) {
        ObjectNode message = Json.object()
                .put("role", "assistant")
                .put("content", turn.text().isEmpty() && !turn.toolCalls().isEmpty() ? null : turn.text())
                .putNull("refusal");
        if (turn.providerData() != null) {
            message.put("reasoning_content", turn.providerData().toString());
        }
        for (ToolCall call : turn.toolCalls()) {
            message.withArrayProperty("tool_calls")
                    .addObject()
                    .put("id", call.id())
                    .put("type", "function")
                    .putObject("function")
                    .put("name", call.name())
                    .put("arguments", call.arguments());
        }
        return message;
    }

    @Override
    public ObjectNode error(String type, String message) {
        ObjectNode body = Json.object();
        body.putObject("error")
                .put("message", message)
                .put("type", type)
                .putNull("param")
                .putNull("code");
        return body;
    }

    @Override
    public JsonNode contextTooLong() {
        ObjectNode body = error("invalid_request_error", "This model's maximum context length is 128000 tokens.");
        body.withObjectProperty("error").put("code", "context_length_exceeded");
        return body;
    }

    @Override
    public JsonNode spendCap() {
        return error("insufficient_quota", "The quota has been used up.");
    }
}
