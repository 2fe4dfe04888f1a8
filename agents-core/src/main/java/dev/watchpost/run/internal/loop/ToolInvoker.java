package dev.watchpost.run.internal.loop;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import java.util.Optional;

/** Makes the tool calls that have passed every check. */
@FunctionalInterface
public interface ToolInvoker {
    /** @param key the call's key in the journal */
    ToolResult invoke(Tool tool, JsonNode arguments, String key);

    /**
     * What the same call gave an earlier attempt at the work, if it must not be made twice.
     *
     * @throws RunStopped if it must not be made now
     */
    default Optional<ToolResult> settledAlready(Tool tool, JsonNode arguments) {
        return Optional.empty();
    }
}
