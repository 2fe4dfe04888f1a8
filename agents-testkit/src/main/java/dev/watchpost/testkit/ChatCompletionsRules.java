package dev.watchpost.testkit;

import static dev.watchpost.testkit.ConversationRules.require;
import static dev.watchpost.testkit.VendorRules.requireOnly;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;

/** The rules of whichever vendor the model's name tells of: Gemini, DeepSeek, Mistral, or else OpenAI. */
final class ChatCompletionsRules implements VendorRules {
    private static final Set<String> MESSAGE_FIELDS =
            Set.of("role", "content", "name", "tool_calls", "tool_call_id", "refusal");
    private static final Set<String> CALL_FIELDS = Set.of("id", "type", "function");

    @Override
    public void check(JsonNode request) {
        String model = request.path("model").asText();
        request.path("tools").forEach(tool -> VendorRules.requireOpenAiSchema(tool.at("/function/parameters")));
        if (model.matches("gpt-[5-9].*")) {
            checkReasoningModel(request, model);
        }
        for (JsonNode sent : request.path("messages")) {
            ObjectNode message = sent.deepCopy();
            if (model.contains("deepseek") && message.path("role").asText().equals("assistant")) {
                require(message.remove("reasoning_content") != null, "reasoning_content must be passed back");
            }
            requireOnly(message, MESSAGE_FIELDS, "a message");
            for (int i = 0; i < message.path("tool_calls").size(); i++) {
                checkCall((ObjectNode) message.path("tool_calls").get(i), i == 0, model);
            }
        }
    }

    private static void checkReasoningModel(JsonNode request, String model) {
        require(!request.has("max_tokens"), "max_tokens is not supported with this model; use max_completion_tokens");
        boolean reasonsUnasked = model.matches("gpt-(5\\.[6-9]|[6-9]).*");
        String effort = request.path("reasoning_effort").asText(reasonsUnasked ? "medium" : "none");
        require(
                !request.has("tools") || effort.equals("none") || !(reasonsUnasked || model.matches("gpt-5\\.[45].*")),
                "Function tools with reasoning_effort are not supported for " + model
                        + " in /v1/chat/completions. To use function tools, use /v1/responses.");
    }

    private static void checkCall(ObjectNode call, boolean first, String model) {
        String id = call.path("id").asText();
        require(call.at("/function/name").asText().matches("[a-zA-Z0-9_-]+"), "not a valid name in the call " + id);
        if (model.contains("gemini")) {
            String signature =
                    call.at("/extra_content/google/thought_signature").asText();
            require(
                    !first
                            || signature.equals("skip_thought_signature_validator")
                            || signature.equals(VendorRules.signature(model, id)),
                    "the call " + id + " is missing a thought_signature");
            call.remove("extra_content");
        } else {
            require(id.matches(model.contains("mistral") ? "[a-zA-Z0-9]{9}" : ".{1,40}"), "not a valid call id: " + id);
        }
        requireOnly(call, CALL_FIELDS, "a call");
    }

    @Override
    public void sign(JsonNode request, ObjectNode reply) {
        String model = request.path("model").asText();
        ObjectNode message = (ObjectNode) reply.at("/choices/0/message");
        message.path("tool_calls").forEach(call -> ((ObjectNode) call).put("id", newId(model)));
        if (model.contains("deepseek")) {
            message.put("reasoning_content", VendorRules.signature(model));
        }
        if (model.contains("gemini") && message.at("/tool_calls/0") instanceof ObjectNode first) {
            first.withObject("/extra_content/google")
                    .put(
                            "thought_signature",
                            VendorRules.signature(model, first.path("id").asText()));
        }
    }

    /** Gemini's stand for the ids of compatible servers that the other vendors refuse. */
    private static String newId(String model) {
        String id = VendorRules.newId();
        if (model.contains("gemini")) {
            return "function-call:" + id;
        }
        return model.contains("mistral") ? id.substring(0, 9) : "call_" + id;
    }
}
