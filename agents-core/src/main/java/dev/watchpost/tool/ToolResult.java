package dev.watchpost.tool;

import dev.watchpost.internal.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a tool tells the model. Immutable, and equal by content. */
public final class ToolResult {

    private final String content;
    private final boolean error;

    private ToolResult(String content, boolean error) {
        this.content = content;
        this.error = error;
    }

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

    /** The same content as a failure, or as a success. */
    public ToolResult withError(boolean error) {
        return new ToolResult(content, error);
    }

    /** The text that the model is shown. */
    public String content() {
        return content;
    }

    /** Whether the call failed. */
    public boolean error() {
        return error;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ToolResult that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "ToolResult" + parts();
    }

    private List<Object> parts() {
        return List.of(content, error);
    }
}
