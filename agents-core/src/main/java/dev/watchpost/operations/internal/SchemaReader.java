package dev.watchpost.operations.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.Alerter;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.Json;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.skill.AgentSkills;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.watch.WatchSource;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Calls the data's {@code get_schema} tools outside any run, so that people are told just what a model is. */
record SchemaReader(String tenant, Instant now) implements ToolContext {
    private static final String TOOL = "get_schema";

    List<JsonNode> views(WatchSource data) {
        return data.tools().stream()
                .filter(tool -> tool.name().endsWith(TOOL) && tool.effect() == Tool.Effect.NONE)
                .flatMap(this::views)
                .toList();
    }

    private Stream<JsonNode> views(Tool tool) {
        ToolResult result = tool.call(Json.object(), this);
        if (result.error()) {
            throw new WatchpostException(result.content());
        }
        // A named source's tools have its name in front.
        String source = tool.name().replaceFirst("_?" + TOOL + "$", "");
        return Json.parse(result.content())
                .path("views")
                .valueStream()
                .map(view ->
                        view instanceof ObjectNode object && !source.isEmpty() ? object.put("data", source) : view);
    }

    @Override
    public String agent() {
        return "workbench";
    }

    @Override
    public String runId() {
        return "";
    }

    @Override
    public Optional<String> subject() {
        return Optional.empty();
    }

    @Override
    public String idempotencyKey() {
        return "";
    }

    @Override
    public int maxResultSize() {
        return Integer.MAX_VALUE;
    }

    @Override
    public Alerter alerts() {
        throw noRun();
    }

    @Override
    public AgentMemory memory() {
        throw noRun();
    }

    @Override
    public AgentSkills skills() {
        throw noRun();
    }

    private static WatchpostException noRun() {
        return new WatchpostException("the data describes its views only within a run");
    }
}
