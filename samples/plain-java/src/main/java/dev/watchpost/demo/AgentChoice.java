package dev.watchpost.demo;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.error.InvalidInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which agents are meant. */
final class AgentChoice {
    @Option(names = "--agents", paramLabel = "DIR", description = "Agent files. Default: those of samples/agents.")
    private @Nullable Path folder;

    @Option(names = "--agent", paramLabel = "SLUG", description = "Only this agent; may be repeated.")
    private List<String> slugs = new ArrayList<>();

    List<AgentDefinition> load() {
        return select(folder == null ? Bundled.agents() : AgentFiles.load(folder));
    }

    /** Those of the agents that were asked for. */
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
                .toList();
    }
}
