package dev.watchpost;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.backtest.internal.Live;
import dev.watchpost.backtest.internal.Redefined;
import dev.watchpost.backtest.internal.Scratch;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.model.ChatModel;
import dev.watchpost.run.internal.loop.ToolRegistry;
import dev.watchpost.spend.Price;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.tool.Tool;
import dev.watchpost.watch.WatchSource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What backtests and evals may know of one tenant of a runtime. */
record LiveTenant(Wiring parts, String tenant) implements Live {
    @Override
    public Storage storage() {
        return parts.storage;
    }

    @Override
    public Instant now() {
        return parts.time.instant();
    }

    @Override
    public Duration retention() {
        return parts.scratchSettings.retention;
    }

    @Override
    public Optional<WatchSource> data() {
        return Optional.ofNullable(parts.scratchSettings.data);
    }

    @Override
    public Optional<SubjectLookup> subjects() {
        return Optional.ofNullable(parts.scratchSettings.subjects);
    }

    @Override
    public List<Tool> tools(AgentDefinition agent) {
        return parts.services.tools().of(agent).values().stream()
                .map(ToolRegistry.Registered::tool)
                .toList();
    }

    @Override
    public List<ChatModel> models(Agent agent) {
        AgentDefinition definition = agent.definition();
        boolean mayNeedNone = !(agent instanceof AgentDefinition)
                && definition.model().isEmpty()
                && parts.scratchSettings.model == null;
        return definition.usesModel() && !mayNeedNone ? parts.services.models().of(definition) : List.of();
    }

    @Override
    public Agent withCode(Agent agent) {
        Agent code = parts.runnability.agentsInJava().get(agent.definition().slug());
        return code != null && agent instanceof AgentDefinition definition ? new Redefined(definition, code) : agent;
    }

    @Override
    public List<MemoryEntry> memory(String agent) {
        boolean shadow = parts.storage.read(tx -> parts.catalog
                .roster(tx, tenant)
                .target(agent)
                .filter(Target::isInShadow)
                .isPresent());
        return AgentMemory.of(parts.memory, tenant, ShadowNames.of(agent, shadow), parts.time)
                .entries();
    }

    @Override
    public Optional<Price> price(String model) {
        return Optional.ofNullable(parts.scratchSettings.prices.get(model));
    }

    @Override
    public Scratch scratch(Scratch.Setup setup) {
        return ScratchRuntime.start(parts, tenant, setup);
    }
}
