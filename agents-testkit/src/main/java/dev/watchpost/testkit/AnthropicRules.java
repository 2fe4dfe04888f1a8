package dev.watchpost.testkit;

import static dev.watchpost.testkit.ConversationRules.require;
import static dev.watchpost.testkit.VendorRules.requireOnly;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import java.util.HashSet;
import java.util.Set;

/**
 * Claude thinks unasked. A thinking block is bound to the model, the system prompt, the tools and the messages before
 * it, and to the thinking block before it. Only the leading blocks may be left out.
 */
final class AnthropicRules implements VendorRules {
    /** Sampling fields such as {@code temperature} are missing, since newer models refuse them. */
    private static final Set<String> FIELDS = Set.of(
            "model",
            "max_tokens",
            "messages",
            "system",
            "tools",
            "tool_choice",
            "thinking",
            "output_config",
            "cache_control",
            "metadata",
            "service_tier",
            "stop_sequences",
            "stream",
            "container",
            "inference_geo");

    private static final String THOUGHT = "Let me see.";

    @Override
    public void check(JsonNode request) {
        requireOnly(request, FIELDS, "a request");
        request.path("tools")
                .forEach(tool -> VendorRules.requirePlainRoot(tool.path("input_schema"), "oneOf", "anyOf", "allOf"));
        JsonNode messages = request.path("messages");
        require(messages.at("/0/role").asText().equals("user"), "the first message must be the user's");
        JsonNode last = messages.path(messages.size() - 1);
        require(
                last.path("role").asText().equals("user") || last.findValue("signature") != null,
                "this model does not support a prefill");
        Set<String> ids = new HashSet<>();
        String previous = "";
        for (int i = 0; i < messages.size(); i++) {
            requireOnly(messages.get(i), Set.of("role", "content"), "a message");
            for (JsonNode block : messages.get(i).path("content")) {
                String type = block.path("type").asText();
                require(!type.equals("tool_use") || ids.add(block.path("id").asText()), "tool_use ids must be unique");
                if (type.equals("thinking")) {
                    String signature = block.path("signature").asText();
                    require(block.path("thinking").asText().equals(THOUGHT), "a thinking block cannot be modified");
                    require(
                            signature.startsWith(binding(request, i))
                                    && (previous.isEmpty() || signature.endsWith(link(previous))),
                            "messages." + i + ": the thinking block is bound to a different conversation");
                    previous = signature;
                }
            }
        }
    }

    @Override
    public void sign(JsonNode request, ObjectNode reply) {
        String previous =
                request.path("messages").findValuesAsText("signature").stream().reduce("", (earlier, later) -> later);
        ArrayNode content = reply.withArrayProperty("content");
        content.valueStream()
                .filter(block -> block.has("id"))
                .forEach(call -> ((ObjectNode) call).put("id", "toolu_" + VendorRules.newId()));
        content.insertObject(0)
                .put("type", "thinking")
                .put("thinking", THOUGHT)
                .put("signature", binding(request, request.path("messages").size()) + link(previous));
    }

    private static String link(String previous) {
        return "." + Integer.toHexString(previous.hashCode());
    }

    /** Thinking blocks and cache markers are no part of what is bound. */
    private static String binding(JsonNode request, int messages) {
        ObjectNode bound = ((ObjectNode) request).deepCopy().retain("model", "system", "tools");
        ArrayNode before = bound.putArray("messages");
        for (int i = 0; i < messages; i++) {
            JsonNode message = request.path("messages").get(i).deepCopy();
            if (message.path("content") instanceof ArrayNode blocks) {
                blocks.removeIf(block -> block.path("type").asText().equals("thinking"));
            }
            before.add(message);
        }
        bound.findParents("cache_control").forEach(marked -> ((ObjectNode) marked).remove("cache_control"));
        return VendorRules.signature(Json.writeSorted(bound));
    }
}
