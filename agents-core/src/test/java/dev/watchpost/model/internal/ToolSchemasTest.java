package dev.watchpost.model.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.internal.Json;
import dev.watchpost.model.ToolSpec;
import org.junit.jupiter.api.Test;

class ToolSchemasTest {
    private static ToolSpec sent(String schema) {
        return ToolSchemas.sendable(new ToolSpec("t", "A tool.", Json.parse(schema)));
    }

    @Test
    void alternativesBecomeOneObjectThatRequiresWhatAllOfThemDo() {
        ToolSpec sent = sent("""
                {"anyOf": [
                  {"properties": {"kind": {"const": "page"}, "page": {"type": "string"}}, "required": ["kind", "page"]},
                  {"properties": {"kind": {"const": "all"}}, "required": ["kind"]}]}""");

        assertThat(sent.inputSchema()).isEqualTo(Json.parse("""
                {"type": "object", "required": ["kind"], "properties": {
                  "kind": {"anyOf": [{"const": "page"}, {"const": "all"}]}, "page": {"type": "string"}}}"""));
        assertThat(sent.description()).startsWith("A tool.").contains("must also match: {\"anyOf\"");
    }

    @Test
    void referencesAndConjunctionsAreFollowedEvenInACircle() {
        ToolSpec sent = sent("""
                {"$ref": "#/$defs/a", "$defs": {"a": {"properties": {"a": {}}, "required": ["a"],
                  "allOf": [{"$ref": "#/$defs/a"}, {"properties": {"b": {}}, "required": ["b"]}]}}}""");

        assertThat(sent.inputSchema().has("$ref")).isFalse();
        assertThat(sent.inputSchema().get("properties")).hasToString("{\"a\":{},\"b\":{}}");
        assertThat(sent.inputSchema().get("required")).hasToString("[\"a\",\"b\"]");
        assertThat(sent.description()).isEqualTo("A tool.");
    }

    @Test
    void alternativesBelowTheRootStay() {
        String schema = "{\"type\":\"object\",\"properties\":{\"anyOf\":{\"oneOf\":[{\"type\":\"string\"}]}}}";
        assertThat(sent(schema).inputSchema()).hasToString(schema);
    }

    @Test
    void aDefinitionThatRefersToItselfIsWrittenOutAFewTimes() {
        assertThat(ToolSchemas.withoutReferences(Json.parse("""
                {"items": {"$ref": "#/definitions/a"}, "definitions": {"a": {"items": {"$ref": "#/definitions/a"}}}}""")))
                .hasToString("{\"items\":".repeat(5) + "{}" + "}".repeat(5));
    }
}
