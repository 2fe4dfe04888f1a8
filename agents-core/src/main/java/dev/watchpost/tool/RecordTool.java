package dev.watchpost.tool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.watchpost.internal.Json;
import java.io.IOException;
import java.util.function.BiFunction;

/** A {@link Tool} whose input is a record; see {@link Tool#of}. Immutable. */
public final class RecordTool implements Tool {
    private record Signature<I>(
            String name,
            String description,
            ObjectReader input,
            JsonNode schema,
            BiFunction<I, ToolContext, Object> handler) {}

    private final Signature<?> signature;
    private final Effect effect;
    private final String guidance;
    private final String group;

    private RecordTool(Signature<?> signature, Effect effect, String guidance, String group) {
        this.signature = signature;
        this.effect = effect;
        this.guidance = guidance;
        this.group = group;
    }

    static <I extends Record> RecordTool create(
            String name, String description, Class<I> input, BiFunction<I, ToolContext, Object> handler) {
        Signature<I> signature =
                new Signature<>(name, description, Json.MAPPER.readerFor(input), RecordSchemas.of(input), handler);
        return new RecordTool(signature, Effect.IRREVERSIBLE, "", name);
    }

    /** This tool, saying what its calls change. */
    public RecordTool withEffect(Effect effect) {
        return new RecordTool(signature, effect, guidance, group);
    }

    /** This tool, with advice for the system prompt. */
    public RecordTool withGuidance(String guidance) {
        return new RecordTool(signature, effect, guidance, group);
    }

    /** This tool, as one of a group. */
    public RecordTool withGroup(String group) {
        return new RecordTool(signature, effect, guidance, group);
    }

    @Override
    public String name() {
        return signature.name();
    }

    @Override
    public String description() {
        return signature.description();
    }

    @Override
    public JsonNode inputSchema() {
        return signature.schema();
    }

    @Override
    public String guidance() {
        return guidance;
    }

    @Override
    public Effect effect() {
        return effect;
    }

    @Override
    public String group() {
        return group;
    }

    @Override
    public ToolResult call(JsonNode input, ToolContext context) {
        return call(signature, input, context);
    }

    private static <I> ToolResult call(Signature<I> signature, JsonNode input, ToolContext context) {
        I value;
        try {
            value = signature.input().readValue(input);
        } catch (IOException e) {
            return ToolResult.error("The arguments fit the schema, but a value is out of range or not allowed.");
        }
        return ToolResult.of(signature.handler().apply(value, context));
    }
}
