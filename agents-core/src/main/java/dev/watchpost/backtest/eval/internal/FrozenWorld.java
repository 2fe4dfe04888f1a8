package dev.watchpost.backtest.eval.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.tool.internal.ForwardingTool;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Stands in for the host's data and tools during one case. A watch query's "SQL" is its flag key here. */
final class FrozenWorld implements WatchSource {
    private static final String MEMORY_GROUP = "memory";
    private static final String KNOWLEDGE_GROUP = "knowledge";

    /** The keys of a watch query that chose which rows a case has, and must not be applied to them again. */
    private static final List<String> DECIDED_BEFORE_FREEZING = List.of("similar", "for", "rearm", "clear_for");

    private final Case frozen;
    private final List<Tool> dataTools;
    private final List<Case.Call> unused;
    private int unanswered;

    FrozenWorld(Case frozen, List<Tool> dataTools) {
        this.frozen = frozen;
        this.dataTools = dataTools;
        this.unused = new ArrayList<>(frozen.calls());
    }

    /** The agent with no trigger, baseline or quiet hours, and with watch queries that this world can answer. */
    static AgentDefinition adapt(AgentDefinition agent) {
        ObjectNode json = agent.toJson();
        json.putArray("triggers");
        json.path("watch")
                .forEach(query -> ((ObjectNode) query)
                        .put("sql", query.path("tag").asText())
                        .remove(DECIDED_BEFORE_FREEZING));
        if (json.get("alerts") instanceof ObjectNode alerts) {
            // Each case is a first scan, and is scored on what has gone out when its run ends.
            alerts.remove(List.of("baseline", "quiet_hours"));
        }
        return AgentDefinition.fromJson(json);
    }

    /** How many calls the case had no result for. */
    int unanswered() {
        return unanswered;
    }

    @Override
    public WatchSource named(String name) {
        return this;
    }

    @Override
    public void check(String sql) {
        // Any flag key will do: one that the case lacks has no rows.
    }

    @Override
    public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
        Case.Rows found = frozen.watch().get(request.sql());
        for (ObjectNode row : found == null ? List.<ObjectNode>of() : found.rows()) {
            if (!receiver.test(row.deepCopy())) {
                return;
            }
        }
    }

    @Override
    public List<Tool> tools() {
        return dataTools.stream().map(this::freeze).toList();
    }

    /**
     * Tools that alert or remember work on the scratch state, and shadow holds back those that reach outside. Skills are
     * part of the prompt on trial, so they are read as they are today.
     */
    Tool freeze(Tool tool) {
        return tool.effect() == Tool.Effect.NONE && !tool.group().equals(KNOWLEDGE_GROUP)
                ? new Frozen(tool, this)
                : tool;
    }

    private ToolResult answer(Tool tool, JsonNode input, ToolContext context) {
        Predicate<Case.Call> same =
                call -> call.name().equals(tool.name()) && call.input().equals(FrozenWorld::compare, input);
        Optional<Case.Call> recorded = Stream.concat(unused.stream(), frozen.calls().stream())
                .filter(same)
                .findFirst();
        if (recorded.isPresent()) {
            unused.remove(recorded.get());
            return recorded.get().result();
        }
        if (tool.group().equals(MEMORY_GROUP)) {
            return tool.call(input, context);
        }
        unanswered++;
        return ToolResult.error("There is no result for this call. Go on with what you have.");
    }

    private static int compare(JsonNode one, JsonNode other) {
        boolean texts = one.isTextual() && other.isTextual();
        return (texts ? Case.squeeze(one.asText()).equals(Case.squeeze(other.asText())) : one.equals(other)) ? 0 : 1;
    }

    private record Frozen(Tool tool, FrozenWorld world) implements ForwardingTool {
        @Override
        public ToolResult call(JsonNode input, ToolContext context) {
            return world.answer(tool, input, context);
        }

        @Override
        public Effect effect() {
            return Effect.NONE;
        }
    }
}
