package dev.watchpost.tool;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.BiFunction;

/** Something that an agent can call. Implementations are thread-safe, and treat their input as untrusted. */
public interface Tool extends ToolSet {
    /** What calling a tool changes, which decides what happens after a crash, in shadow and under approval. */
    enum Effect {
        /** Nothing. A call that was cut off is repeated. */
        NONE,
        /** Only what it reaches through its {@link ToolContext}, which is safe to repeat and kept apart in shadow. */
        INTERNAL,
        /** It tells people, through {@link ToolContext#alerts()} alone. Safe to repeat, and not sent in shadow. */
        NOTIFIES,
        /** The outside world, once per {@link ToolContext#idempotencyKey()}. A call that was cut off is repeated. */
        IDEMPOTENT,
        /** The outside world, on every call. A call that was cut off is not repeated; the model is told so. */
        IRREVERSIBLE
    }

    /**
     * A tool whose schema comes from a record. Every component is required unless it is annotated {@code @Nullable},
     * and {@code @JsonPropertyDescription} describes it. Until {@link RecordTool#withEffect} says otherwise, the tool
     * counts as {@link Effect#IRREVERSIBLE}.
     *
     * @param handler gives a {@link ToolResult}, text, or anything that Jackson can write
     */
    static <I extends Record> RecordTool of(
            String name, String description, Class<I> input, BiFunction<I, ToolContext, Object> handler) {
        return RecordTool.create(name, description, input, handler);
    }

    /** From 1 to 64 letters, digits, {@code _} and {@code -}. */
    String name();

    /** What the tool does, for the model. */
    String description();

    /** A JSON Schema for the input object. The runtime validates every call against it first. */
    JsonNode inputSchema();

    /**
     * Runs the tool. To tell the model what to mend, return {@link ToolResult#error}: of an exception it learns only
     * that the tool failed, since the message might hold a secret.
     */
    ToolResult call(JsonNode input, ToolContext context);

    /** Advice for the system prompt of agents that have this tool. Tools that share a text have it shown once. */
    default String guidance() {
        return "";
    }

    /** What a call changes. By default, the most cautious answer. */
    default Effect effect() {
        return Effect.IRREVERSIBLE;
    }

    /** A name by which an agent can list this tool and its siblings at once, as {@code memory} does. */
    default String group() {
        return name();
    }

    @Override
    default List<Tool> tools() {
        return List.of(this);
    }
}
