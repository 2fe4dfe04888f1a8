package dev.watchpost.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.internal.ModelFamily;
import dev.watchpost.model.internal.Turns;

/** Writes a request in the Chat Completions format. */
final class OpenAiRequests {
    private OpenAiRequests() {}

    static ObjectNode write(ChatRequest request, String model, ModelFamily family, String lengthField) {
        ObjectNode body = Json.object().put("model", model).put(lengthField, request.maxOutputTokens());
        for (ToolSpec tool : request.tools()) {
            body.withArrayProperty("tools")
                    .addObject()
                    .put("type", "function")
                    .putObject("function")
                    .put("name", tool.name())
                    .put("description", tool.description())
                    .set("parameters", tool.inputSchema());
        }
        ArrayNode messages = body.putArray("messages");
        if (!request.systemText().isBlank()) {
            // One message, since some servers refuse a second.
            messages.addObject().put("role", "system").put("content", request.systemText());
        }
        for (Message message : request.messages()) {
            if (message instanceof Message.User user) {
                messages.addObject().put("role", "user").put("content", user.text());
            } else if (message instanceof Message.Assistant assistant) {
                messages.add(assistant(assistant, family));
            } else if (message instanceof Message.ToolAnswers results) {
                for (ToolAnswer answer : results.answers()) {
                    messages.addObject()
                            .put("role", "tool")
                            .put("tool_call_id", answer.callId())
                            .put("content", Turns.answerText(answer));
                }
            }
        }
        return body;
    }

    /** The standard fields come from the turn; the rest is what this model added to its own message. */
    private static ObjectNode assistant(Message.Assistant turn, ModelFamily family) {
        JsonNode extras = turn.providerData() == null ? MissingNode.getInstance() : turn.providerData();
        ObjectNode message = extras.path("message") instanceof ObjectNode own ? own.deepCopy() : Json.object();
        message.put("role", "assistant");
        if (!message.has("content")) {
            message.put("content", turn.text().isEmpty() && !turn.toolCalls().isEmpty() ? null : turn.text());
        }
        if (family == ModelFamily.DEEPSEEK && !message.has("reasoning_content") && !message.has("reasoning")) {
            message.put("reasoning_content", ModelFamily.NO_REASONING);
        }
        for (ToolCall call : turn.toolCalls()) {
            ObjectNode written =
                    extras.path("calls").path(call.id()) instanceof ObjectNode own ? own.deepCopy() : Json.object();
            written.put("id", call.id())
                    .put("type", "function")
                    .putObject("function")
                    .put("name", call.name())
                    .put("arguments", call.arguments());
            if (family == ModelFamily.GEMINI && extras.isMissingNode()) {
                written.withObject("/extra_content/google").put("thought_signature", ModelFamily.UNSIGNED);
            }
            message.withArrayProperty("tool_calls").add(written);
        }
        return message;
    }
}
