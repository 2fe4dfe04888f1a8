package dev.watchpost.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.internal.Turns;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes a request in the Responses format. The provider stores nothing, so each holds the whole conversation. */
final class ResponsesRequests {
    /** Fields that the client writes, or that would leave the conversation with the provider or let it be cut. */
    static final Set<String> OWN_PARAMETERS = Set.of(
            "input",
            "instructions",
            "max_output_tokens",
            "store",
            "background",
            "conversation",
            "previous_response_id",
            "truncation");

    private static final String ENCRYPTED_REASONING = "reasoning.encrypted_content";
    private static final Pattern NEVER_REASONS = Pattern.compile("gpt-[34].*|.*-chat(-latest)?");
    private static final int LEAST_OUTPUT_TOKENS = 16;

    private ResponsesRequests() {}

    static ObjectNode write(ChatRequest request, String model, ObjectNode parameters) {
        ObjectNode body = translated(parameters)
                .put("model", model)
                .put("store", false)
                .put("max_output_tokens", Math.max(LEAST_OUTPUT_TOKENS, request.maxOutputTokens()));
        if (!NEVER_REASONS.matcher(model).matches()
                && body.path("include").valueStream().noneMatch(part -> ENCRYPTED_REASONING.equals(part.asText()))) {
            body.withArrayProperty("include").add(ENCRYPTED_REASONING);
        }
        if (!request.systemText().isBlank()) {
            body.put("instructions", request.systemText());
        }
        for (ToolSpec tool : request.tools()) {
            body.withArrayProperty("tools")
                    .addObject()
                    .put("type", "function")
                    .put("name", tool.name())
                    .put("description", tool.description())
                    .put("strict", false) // Left unsaid, the provider makes every optional argument required.
                    .set("parameters", tool.inputSchema());
        }
        ArrayNode input = body.putArray("input");
        for (Message message : request.messages()) {
            if (message instanceof Message.User user) {
                input.add(message("user", user.text()));
            } else if (message instanceof Message.Assistant turn) {
                input.addAll(items(turn));
            } else if (message instanceof Message.ToolAnswers results) {
                for (ToolAnswer answer : results.answers()) {
                    input.addObject()
                            .put("type", "function_call_output")
                            .put("call_id", answer.callId())
                            .put("output", Turns.answerText(answer));
                }
            }
        }
        return body;
    }

    /** The parameters, with those of Chat Completions under the names that they have here. */
    private static ObjectNode translated(ObjectNode parameters) {
        ObjectNode body = parameters.deepCopy().remove(OWN_PARAMETERS);
        if (body.has("reasoning_effort")) {
            body.withObjectProperty("reasoning").set("effort", body.remove("reasoning_effort"));
        }
        if (body.has("verbosity")) {
            body.withObjectProperty("text").set("verbosity", body.remove("verbosity"));
        }
        return body;
    }

    /** The reply's own items if they can go back, and otherwise plain ones, which have no ids to tie them to others. */
    private static List<JsonNode> items(Message.Assistant turn) {
        List<JsonNode> items = new ArrayList<>();
        if (turn.providerData() != null) {
            turn.providerData().path(ResponsesReplies.OUTPUT).forEach(item -> items.add(item.deepCopy()));
        }
        // Reasoning is refused without the item that it led to, which a reply that was cut off lacks.
        while (!items.isEmpty() && ResponsesReplies.is(items.get(items.size() - 1), "reasoning")) {
            items.remove(items.size() - 1);
        }
        List<JsonNode> ownCalls = items.stream()
                .filter(item -> ResponsesReplies.is(item, "function_call"))
                .toList();
        if (items.isEmpty()
                || items.stream().anyMatch(ResponsesRequests::isOnlyAReference)
                || ownCalls.size() != turn.toolCalls().size()) {
            return plain(turn);
        }
        Iterator<ToolCall> calls = turn.toolCalls().iterator();
        ownCalls.forEach(item -> fill((ObjectNode) item, calls.next()));
        return items;
    }

    /** Reasoning that has only its id would be looked up among stored items, and not found. */
    private static boolean isOnlyAReference(JsonNode item) {
        return ResponsesReplies.is(item, "reasoning")
                && item.path("encrypted_content").asText("").isEmpty()
                && item.path("content").isEmpty();
    }

    private static List<JsonNode> plain(Message.Assistant turn) {
        List<JsonNode> items = new ArrayList<>();
        if (!turn.text().isBlank()) {
            items.add(message("assistant", turn.text()));
        }
        turn.toolCalls().forEach(call -> items.add(fill(Json.object().put("type", "function_call"), call)));
        return items;
    }

    private static ObjectNode message(String role, String text) {
        return Json.object().put("type", "message").put("role", role).put("content", text);
    }

    private static ObjectNode fill(ObjectNode item, ToolCall call) {
        return item.put("call_id", call.id()).put("name", call.name()).put("arguments", call.arguments());
    }
}
