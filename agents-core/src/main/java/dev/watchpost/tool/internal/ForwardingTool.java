package dev.watchpost.tool.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.tool.Tool;

/** A tool that describes itself as another does, unless it says otherwise. */
public interface ForwardingTool extends Tool {
    Tool tool();

    @Override
    default String name() {
        return tool().name();
    }

    @Override
    default String description() {
        return tool().description();
    }

    @Override
    default JsonNode inputSchema() {
        return tool().inputSchema();
    }

    @Override
    default String guidance() {
        return tool().guidance();
    }

    @Override
    default Effect effect() {
        return tool().effect();
    }

    @Override
    default String group() {
        return tool().group();
    }
}
