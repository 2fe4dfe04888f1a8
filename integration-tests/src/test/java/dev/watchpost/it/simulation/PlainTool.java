package dev.watchpost.it.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import java.util.function.BiFunction;

/** A tool with one argument, {@code about}. */
record PlainTool(String name, Effect effect, BiFunction<JsonNode, ToolContext, Object> work) implements Tool {
    private static final JsonNode SCHEMA = Json.parse("""
            {"type": "object", "properties": {"about": {"type": "string"}}, "required": ["about"]}""");

    @Override
    public String description() {
        return name;
    }

    @Override
    public JsonNode inputSchema() {
        return SCHEMA;
    }

    @Override
    public ToolResult call(JsonNode input, ToolContext context) {
        return ToolResult.of(work.apply(input, context));
    }
}
