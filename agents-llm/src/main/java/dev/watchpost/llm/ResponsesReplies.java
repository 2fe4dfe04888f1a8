package dev.watchpost.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.FinishReasons;
import dev.watchpost.model.internal.RawReply;
import dev.watchpost.model.internal.Turns;
import java.util.List;
import java.util.stream.Collectors;

/** Reads a reply in the Responses format. */
final class ResponsesReplies {
    /** Where a turn's provider data holds the output items as they came. */
    static final String OUTPUT = "responses_output";

    private ResponsesReplies() {}

    static RawReply read(JsonNode reply, ChatRequest request) {
        JsonNode output = reply.path("output");
        List<ToolCall> calls = Turns.mended(
                output.valueStream()
                        .filter(item -> is(item, "function_call"))
                        .map(item -> OpenAiReplies.call(item.path("call_id").asText(""), item))
                        .toList(),
                request);
        List<JsonNode> messages =
                output.valueStream().filter(item -> is(item, "message")).toList();
        // Commentary is what a model says on its way, such as "Let me look". It is no part of the answer.
        List<JsonNode> answers = messages.stream()
                .filter(message -> !message.path("phase").asText("").equals("commentary"))
                .toList();
        String reason = finishReason(reply);
        String refusal = parts(messages, "refusal", "refusal");
        if (!refusal.isEmpty()) {
            return new RawReply(refusal, List.of(), FinishReasons.REFUSAL, usage(reply), Json.object(), "");
        }
        if (reason.equals("completed") && calls.isEmpty() && answers.isEmpty()) {
            throw FinishReasons.garbled("it has neither an answer nor a call");
        }
        String text = parts(calls.isEmpty() ? answers : messages, "output_text", "text");
        return new RawReply(text, calls, reason, usage(reply), providerData(output), "");
    }

    static boolean is(JsonNode item, String type) {
        return item.path("type").asText().equals(type);
    }

    private static String finishReason(JsonNode reply) {
        String status = reply.path("status").asText("completed");
        if (status.equals("incomplete")) {
            String reason = reply.at("/incomplete_details/reason").asText("");
            return FinishReasons.isTrouble(reason) ? reason : status;
        }
        boolean whole = reply.path("output")
                .valueStream()
                .filter(item -> is(item, "message") || is(item, "function_call"))
                .allMatch(item -> item.path("status").asText("completed").equals("completed"));
        return whole ? status : "incomplete";
    }

    private static String parts(List<JsonNode> messages, String type, String field) {
        return messages.stream()
                .map(message -> message.path("content")
                        .valueStream()
                        .filter(part -> is(part, type))
                        .map(part -> part.path(field).asText(""))
                        .collect(Collectors.joining()))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }

    /** A field that is null in a reply is refused in a request. */
    private static ObjectNode providerData(JsonNode output) {
        ObjectNode data = Json.object();
        ArrayNode items = data.putArray(OUTPUT);
        output.valueStream().filter(JsonNode::isObject).forEach(item -> {
            ObjectNode copy = item.deepCopy();
            copy.properties().removeIf(field -> field.getValue().isNull());
            items.add(copy);
        });
        return data;
    }

    private static Usage usage(JsonNode reply) {
        JsonNode usage = reply.path("usage");
        return Turns.inclusiveUsage(
                usage.path("input_tokens").asLong(),
                usage.at("/input_tokens_details/cache_write_tokens").asLong(),
                usage.at("/input_tokens_details/cached_tokens").asLong(),
                usage.path("output_tokens").asLong(),
                usage.path("total_tokens").asLong());
    }
}
