package dev.watchpost.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.testkit.Faults.Port;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.tool.ToolSet;
import dev.watchpost.tool.internal.ForwardingTool;
import java.util.List;

/** Fails a tool's calls, and describes itself as the tool does. */
record FaultyTool(FaultPlan plan, Port port, Tool tool) implements ForwardingTool {
    static List<Tool> all(FaultPlan plan, Port port, ToolSet tools) {
        return tools.tools().stream()
                .<Tool>map(tool -> new FaultyTool(plan, port, tool))
                .toList();
    }

    @Override
    @SuppressWarnings("NullAway") // Null is the garbage.
    public ToolResult call(JsonNode input, ToolContext context) {
        return plan.call(port, tool.name(), () -> tool.call(input, context));
    }
}
