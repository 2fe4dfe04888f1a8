package dev.watchpost.demo;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.error.InvalidInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which agents to run. */
final class AgentOptions {
    @Mixin
    private AgentChoice choice = new AgentChoice();

    @Option(names = "--max-alerts", paramLabel = "N", description = "Override each agent's alerts per run.")
    private @Nullable Integer maxAlerts;

    List<AgentDefinition> load() {
        return choice.load().stream().map(this::limited).toList();
    }

    /** Those of the agents that were asked for, with the limit that was asked for. */
    List<AgentDefinition> select(List<AgentDefinition> agents) {
        return choice.select(agents).stream().map(this::limited).toList();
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
