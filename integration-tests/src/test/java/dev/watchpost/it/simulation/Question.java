package dev.watchpost.it.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import java.util.List;

/** A request to the model, as the model reads it. */
record Question(String agent, JsonNode input, List<Message> messages) {
    static Question of(ChatRequest request) {
        String instructions = request.system().get(0).text();
        return new Question(
                instructions.substring("You are ".length(), instructions.indexOf('.')),
                Json.parse(((Message.User) request.messages().get(0)).text()),
                request.messages());
    }

    List<JsonNode> watchRows() {
        return input.path("watch_rows").valueStream().toList();
    }

    /** Empty on a scan. */
    String eventId() {
        return input.path("trigger_event").path("id").asText();
    }

    String eventSubject() {
        return input.path("trigger_event").path("subject").asText();
    }

    /** How many replies the conversation holds already. */
    int turn() {
        return (int)
                messages.stream().filter(Message.Assistant.class::isInstance).count();
    }
}
