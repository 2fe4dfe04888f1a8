package dev.watchpost.tool;

import dev.watchpost.internal.Json;

/**
 * What a tool tells the model.
 *
 * @param error whether the call failed
 */
public record ToolResult(String content, boolean error) {
    /** A success: text as it is, anything else as JSON. */
    public static ToolResult of(Object value) {
        return value instanceof ToolResult result
                ? result
                : new ToolResult(value instanceof String text ? text : Json.write(value), false);
    }

    /** A failure, in words that help the model to mend its call. */
    public static ToolResult error(String message) {
        return new ToolResult(message, true);
    }
}
