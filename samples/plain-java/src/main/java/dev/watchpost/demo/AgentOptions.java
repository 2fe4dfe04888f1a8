package dev.watchpost.demo;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.error.InvalidInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which agents to run. */
final class AgentOptions {
    @Option(names = "--agents", paramLabel = "DIR", description = "Agent files. Default: those of samples/agents.")
    private @Nullable Path folder;

    @Option(names = "--agent", paramLabel = "SLUG", description = "Only this agent; may be repeated.")
    private List<String> slugs = new ArrayList<>();

    @Option(names = "--max-alerts", paramLabel = "N", description = "Override each agent's alerts per run.")
    private @Nullable Integer maxAlerts;

    List<AgentDefinition> load() {
        return select(folder == null ? Bundled.agents() : AgentFiles.load(folder));
    }

    /** Those of the agents that were asked for, with the limit that was asked for. */
    List<AgentDefinition> select(List<AgentDefinition> agents) {
        List<String> known = agents.stream().map(AgentDefinition::slug).toList();
        for (String slug : slugs) {
            if (!known.contains(slug)) {
                throw new InvalidInputException(
                        "--agent", "there is no agent '" + slug + "'; there are " + String.join(", ", known));
            }
        }
        return agents.stream()
                .filter(agent -> slugs.isEmpty() || slugs.contains(agent.slug()))
                .map(this::limited)
                .toList();
    }

    private AgentDefinition limited(AgentDefinition agent) {
        if (maxAlerts == null) {
            return agent;
        }
        if (maxAlerts < 1) {
            throw new InvalidInputException("--max-alerts", "must be at least 1");
        }
        return agent.toBuilder().limits(agent.limits().withAlerts(maxAlerts)).build();
    }
}
