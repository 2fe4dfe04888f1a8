package dev.watchpost.testkit;

import static dev.watchpost.testkit.ConversationRules.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;

/**
 * An OpenAI reasoning model that stores nothing. Reasoning comes back only in encrypted form, with the item that it led
 * to, and that item comes back only with its reasoning unless it has lost its id.
 */
final class ResponsesRules implements VendorRules {
    private static final Set<String> FIELDS = Set.of(
            "model",
            "input",
            "instructions",
            "tools",
            "tool_choice",
            "parallel_tool_calls",
            "max_tool_calls",
            "max_output_tokens",
            "reasoning",
            "text",
            "store",
            "include",
            "stream",
            "truncation",
            "metadata",
            "service_tier",
            "prompt_cache_key",
            "prompt_cache_retention",
            "prompt_cache_options",
            "safety_identifier",
            "user");

    @Override
    public void check(JsonNode request) {
        VendorRules.requireOnly(request, FIELDS, "a request");
        request.path("tools").forEach(tool -> VendorRules.requireOpenAiSchema(tool.path("parameters")));
        JsonNode input = request.path("input");
        String reasoning = "";
        for (int i = 0; i < input.size(); i++) {
            JsonNode item = input.get(i);
            String id = item.path("id").asText();
            if (item.path("type").asText().equals("reasoning")) {
                require(item.has("encrypted_content"), "item " + id + " not found: items are not stored");
                require(
                        item.path("encrypted_content").asText().equals(encrypted(request, id)),
                        "the encrypted content of " + id + " could not be verified");
                require(item.path("summary").isArray(), "a reasoning item needs its summary");
                reasoning = id;
                require(
                        input.path(i + 1).path("id").asText().endsWith(id),
                        "item " + id + " was provided without its required following item");
            } else if (!id.isEmpty()) {
                require(
                        !reasoning.isEmpty() && id.endsWith(reasoning),
                        "item " + id + " was provided without its required reasoning item");
            }
        }
    }

    @Override
    public void sign(JsonNode request, ObjectNode reply) {
        String id = "rs_" + VendorRules.newId();
        ArrayNode output = reply.withArrayProperty("output");
        for (int i = 0; i < output.size(); i++) {
            ObjectNode item = (ObjectNode) output.get(i);
            item.put("id", item.path("id").asText() + id);
            if (item.has("call_id")) {
                item.put("call_id", "call_" + VendorRules.newId());
            }
        }
        ObjectNode reasoning = output.insertObject(0).put("type", "reasoning").put("id", id);
        reasoning.putArray("summary");
        if (request.path("include").toString().contains("reasoning.encrypted_content")) {
            reasoning.put("encrypted_content", encrypted(request, id));
        }
    }

    private static String encrypted(JsonNode request, String id) {
        return VendorRules.signature(request.path("model").asText(), id);
    }
}
