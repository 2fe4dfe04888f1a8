package dev.watchpost.agent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;

/** What one run of an {@link Agent} works with. Hosts use this; they do not implement it. */
public interface AgentContext extends ToolContext {
    /** What the run was started with. An event run's input has a {@code trigger_event} envelope. */
    JsonNode input();

    /**
     * Calls one of the agent's tools, with the checks and limits that a model's call has.
     *
     * @param input a Jackson tree, or a map or record that Jackson can turn into one
     */
    ToolResult call(String tool, Object input);

    /** Runs the watch queries and the model as the definition says, and gives the output. */
    String followInstructions();
}
