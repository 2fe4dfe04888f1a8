package dev.watchpost.model.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.model.ToolSpec;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Providers want a plain object at the root of a tool's schema, and refuse the whole request otherwise. A root that
 * combines schemas is therefore sent as one object with all their properties, and its rule goes into the description.
 * The runtime still checks each call against the tool's own schema.
 */
public final class ToolSchemas {
    private static final List<String> REFUSED_AT_ROOT =
            List.of("anyOf", "oneOf", "allOf", "not", "enum", "const", "if", "then", "else", "$ref");
    private static final int MAX_RULE = 2_000;
    private static final int MAX_NESTED_REFERENCES = 4;

    private final JsonNode root;
    private final Map<String, Set<JsonNode>> properties = new LinkedHashMap<>();
    private final IdentityHashMap<JsonNode, Set<String>> visited = new IdentityHashMap<>();

    private ToolSchemas(JsonNode root) {
        this.root = root;
    }

    static ToolSpec sendable(ToolSpec tool) {
        ObjectNode schema = tool.inputSchema() instanceof ObjectNode given ? given.deepCopy() : Json.object();
        ObjectNode rule = schema.deepCopy().retain(REFUSED_AT_ROOT);
        schema.put("type", "object");
        if (!schema.path("properties").isObject()) {
            schema.putObject("properties");
        }
        if (rule.isEmpty()) {
            return new ToolSpec(tool.name(), tool.description(), schema);
        }
        ToolSchemas merged = new ToolSchemas(tool.inputSchema());
        Set<String> required = merged.collect(tool.inputSchema());
        schema.remove(REFUSED_AT_ROOT).remove("required");
        merged.properties.forEach((name, forms) -> schema.withObjectProperty("properties")
                .set(name, forms.size() == 1 ? forms.iterator().next() : Json.tree(Map.of("anyOf", forms))));
        if (!required.isEmpty()) {
            schema.set("required", Json.tree(required));
        }
        // The merged object says all that a reference or a conjunction did.
        rule.remove(List.of("$ref", "allOf"));
        String note = rule.isEmpty() ? "" : "\n\nThe arguments must also match: " + Text.cut(rule.toString(), MAX_RULE);
        return new ToolSpec(tool.name(), tool.description() + note, schema);
    }

    /**
     * The schema with each definition written out where it is used, for frameworks that drop the definitions and keep
     * the references. Deep in one that refers to itself, anything is allowed.
     */
    public static JsonNode withoutReferences(JsonNode schema) {
        JsonNode body = schema instanceof ObjectNode object
                ? object.deepCopy().remove(List.of("$defs", "definitions"))
                : schema;
        return resolved(body, schema, 0);
    }

    private static JsonNode resolved(JsonNode node, JsonNode root, int depth) {
        if (node.isArray()) {
            return Json.array()
                    .addAll(node.valueStream()
                            .map(part -> resolved(part, root, depth))
                            .toList());
        }
        if (!node.isObject()) {
            return node;
        }
        ObjectNode copy = Json.object();
        String reference = node.path("$ref").asText();
        boolean local = reference.startsWith("#/");
        if (local
                && depth < MAX_NESTED_REFERENCES
                && resolved(root.at(reference.substring(1)), root, depth + 1) instanceof ObjectNode target) {
            copy.setAll(target);
        }
        node.properties().forEach(field -> copy.set(field.getKey(), resolved(field.getValue(), root, depth)));
        return local ? copy.without("$ref") : copy;
    }

    /** Notes the properties of the schema and of those that it combines, and gives the ones that are always required. */
    private Set<String> collect(JsonNode schema) {
        Set<String> known = visited.get(schema);
        if (known != null || !schema.isObject()) {
            return known == null ? Set.of() : known;
        }
        Set<String> required = new LinkedHashSet<>();
        visited.put(schema, required);
        schema.path("properties")
                .properties()
                .forEach(property -> properties
                        .computeIfAbsent(property.getKey(), name -> new LinkedHashSet<>())
                        .add(property.getValue()));
        schema.path("required").forEach(name -> required.add(name.asText()));
        String reference = schema.path("$ref").asText();
        if (reference.startsWith("#/")) {
            required.addAll(collect(root.at(reference.substring(1))));
        }
        schema.path("allOf").forEach(part -> required.addAll(collect(part)));
        required.addAll(collectAlternatives(schema.path("anyOf")));
        required.addAll(collectAlternatives(schema.path("oneOf")));
        required.addAll(collectAlternatives(List.of(schema.path("then"), schema.path("else"))));
        return required;
    }

    private Set<String> collectAlternatives(Iterable<JsonNode> alternatives) {
        List<Set<String>> each = new ArrayList<>();
        alternatives.forEach(alternative -> each.add(collect(alternative)));
        Set<String> common = new LinkedHashSet<>(each.isEmpty() ? Set.of() : each.get(0));
        each.forEach(common::retainAll);
        return common;
    }
}
