package dev.watchpost.testkit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.Usage;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One line of a recording: a request, and either its reply or its failure. */
record RecordedCall(
        String model,
        String provider,
        JsonNode request,
        @Nullable ChatReply reply,
        @Nullable ModelException failure) {
    /** The parts of a request that decide the reply. Limits are left out, since they vary with the time left. */
    static JsonNode describe(ChatRequest request) {
        ObjectNode parts = Json.object().put("system", request.systemText());
        parts.set("tools", Json.tree(request.tools()));
        parts.set("messages", Json.tree(request.messages()));
        return Json.parse(Json.write(parts)); // Numbers take the types that they have when read from a file.
    }

    JsonNode toJson() {
        ObjectNode line =
                Json.object().put("model", model).put("provider", provider).set("request", request);
        if (failure == null) {
            ObjectNode answer = line.putObject("reply");
            answer.set("message", Json.tree(requireNonNull(reply).message()));
            answer.put("stopReason", reply.stopReason().name()).set("usage", Json.tree(reply.usage()));
            return line;
        }
        ObjectNode details =
                line.putObject("failure").put("kind", failure.kind().name()).put("message", failure.getMessage());
        failure.retryAfter().ifPresent(wait -> details.put("retryAfterMillis", wait.toMillis()));
        return line;
    }

    /** Reads a line, or throws {@link IllegalArgumentException}. */
    static RecordedCall fromJson(JsonNode line) {
        boolean failed = line.has("failure");
        return new RecordedCall(
                line.required("model").asText(),
                line.required("provider").asText(),
                line.required("request"),
                failed ? null : readReply(line.required("reply")),
                failed ? readFailure(line.required("failure")) : null);
    }

    private static ChatReply readReply(JsonNode json) {
        Message.Assistant message = Json.MAPPER.convertValue(json.required("message"), Message.Assistant.class);
        // Jackson reads a JSON null into a tree as a null node.
        JsonNode providerData = json.required("message").hasNonNull("providerData") ? message.providerData() : null;
        return ChatReply.of(
                new Message.Assistant(message.text(), message.toolCalls(), providerData),
                StopReason.valueOf(json.required("stopReason").asText()),
                Json.MAPPER.convertValue(json.required("usage"), Usage.class));
    }

    private static ModelException readFailure(JsonNode json) {
        return new ModelException(
                ModelException.Kind.valueOf(json.required("kind").asText()),
                json.required("message").asText(),
                json.has("retryAfterMillis")
                        ? Duration.ofMillis(json.path("retryAfterMillis").asLong())
                        : null,
                null);
    }

    ChatReply outcome() {
        if (reply == null) {
            throw requireNonNull(failure);
        }
        return reply;
    }
}
