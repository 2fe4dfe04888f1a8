package dev.watchpost.opentelemetry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.run.Step;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Turns a run's steps into the conventions' messages. A model call shows only what is new since the reply before it, so
 * that a trace grows with the run and not with its square.
 */
final class Dialogue {
    private final ArrayNode system = Json.array();
    private final ArrayNode unanswered = Json.array();
    private final List<JsonNode> openCalls = new ArrayList<>();

    void prompted(Step prompt) {
        prompt.output()
                .path("system")
                .forEach(section -> addText(system, section.path("text").asText()));
        addText(addMessage(unanswered, "user"), prompt.output().path("message").asText());
    }

    /** What the next model call is told. */
    Attributes request() {
        AttributesBuilder request = Attributes.builder().put("gen_ai.input.messages", unanswered.toString());
        return (system.isEmpty() ? request : request.put("gen_ai.system_instructions", system.toString())).build();
    }

    /** Gives the reply as output messages. */
    JsonNode replied(Step reply) {
        system.removeAll();
        unanswered.removeAll();
        openCalls.clear();
        ArrayNode messages = Json.array();
        ArrayNode parts = messages.addObject()
                .put("role", "assistant")
                .put("finish_reason", finishReason(reply))
                .putArray("parts");
        addText(parts, reply.output().path("text").asText());
        for (JsonNode call : reply.output().path("tool_calls")) {
            openCalls.add(call);
            parts.addObject().put("type", "tool_call").setAll((ObjectNode) call);
        }
        return messages;
    }

    /** Why the model stopped, in the conventions' word. A reason that they lack keeps its own. */
    static String finishReason(Step reply) {
        String stop = reply.output().path("stop").asText();
        return switch (stop) {
            case "end" -> "stop";
            case "tool_calls" -> "tool_call";
            case "refusal" -> "content_filter";
            default -> stop;
        };
    }

    /** Gives the id of the call that a tool step answers; empty if this worker saw no model ask for it. */
    Optional<String> answered(Step tool) {
        Optional<JsonNode> call = openCalls.stream()
                .filter(open -> open.path("name").asText().equals(tool.name()))
                .findFirst();
        call.ifPresent(openCalls::remove);
        Optional<String> id = call.map(open -> open.path("id").asText());
        addMessage(unanswered, "tool")
                .addObject()
                .put("type", "tool_call_response")
                .put("id", id.orElse(null))
                .set("response", tool.output());
        return id;
    }

    private static ArrayNode addMessage(ArrayNode messages, String role) {
        return messages.addObject().put("role", role).putArray("parts");
    }

    private static void addText(ArrayNode parts, String text) {
        if (!text.isEmpty()) {
            parts.addObject().put("type", "text").put("content", text);
        }
    }
}
