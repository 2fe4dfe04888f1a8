package dev.watchpost.backtest.internal;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.model.ChatModel;
import dev.watchpost.spend.Price;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.tool.Tool;
import dev.watchpost.watch.WatchSource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What backtests and evals need of one tenant of the live runtime, which lies above them. */
public interface Live {
    String tenant();

    Storage storage();

    Instant now();

    Duration retention();

    Optional<WatchSource> data();

    Optional<SubjectLookup> subjects();

    /** The tools that a definition lists. */
    List<Tool> tools(AgentDefinition agent);

    /** The models that an agent may call. */
    List<ChatModel> models(Agent agent);

    /** The agent with the host's code for its slug, if the host has any. */
    Agent withCode(Agent agent);

    /** What the agent's current version remembers, be that live or in shadow; nothing if there is no such agent. */
    List<MemoryEntry> memory(String agent);

    Optional<Price> price(String model);

    Scratch scratch(Scratch.Setup setup);
}
