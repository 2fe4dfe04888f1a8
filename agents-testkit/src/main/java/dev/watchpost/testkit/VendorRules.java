package dev.watchpost.testkit;

import static dev.watchpost.testkit.ConversationRules.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Text;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** What a vendor's current models add to a wire format: signed reasoning in each reply, and checks on each request. */
interface VendorRules {
    /** Throws {@link ConversationRules.Violation} for a request that the vendor answers with 400. */
    void check(JsonNode request);

    /** Gives the reply its reasoning, and its calls ids of the vendor's own form. */
    void sign(JsonNode request, ObjectNode reply);

    /** A signature needs no state: whoever checks it works it out again. */
    static String signature(Object... signed) {
        return "signed-" + Text.sha256(List.of(signed).toString()).substring(0, 16);
    }

    static String newId() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    static void requireOnly(JsonNode node, Set<String> fields, String what) {
        node.fieldNames().forEachRemaining(name -> require(fields.contains(name), what + " has no field " + name));
    }

    static void requirePlainRoot(JsonNode schema, String... refused) {
        for (String keyword : refused) {
            require(!schema.has(keyword), "a tool's schema must not have " + keyword + " at the top level");
        }
    }

    static void requireOpenAiSchema(JsonNode schema) {
        requirePlainRoot(schema, "oneOf", "anyOf", "allOf", "enum", "const", "not");
        require(schema.has("properties"), "an object schema must have properties");
    }
}
