package dev.watchpost.demo;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.model.ChatModel;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.KnowledgeTools;
import dev.watchpost.tools.MemoryTools;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a runtime whose agents work on a help desk. A command adds the store, the notifier and the clock. */
final class DeskRuntime {
    private static final String SEND_TOOL = "slack-send-";

    private DeskRuntime() {}

    static RuntimeBuilder builder(HelpDesk desk, List<AgentDefinition> agents, @Nullable ChatModel model) {
        return equippedFor(desk, agents, model).agents(agents);
    }

    /** What the agents need, without the agents. The one model, if there is one, stands for every model that an agent names. */
    static RuntimeBuilder equippedFor(HelpDesk desk, List<AgentDefinition> agents, @Nullable ChatModel model) {
        RuntimeBuilder runtime = AgentRuntime.builder()
                .data(desk.data())
                .subjects(desk.subjects())
                .calendar(desk.calendar())
                .historyRetention(Duration.ofDays(400))
                .agentsTakeTurnsInChannels(true)
                .tools(
                        AlertTools.create(),
                        AlertTools.channels(channels(agents)),
                        MemoryTools.create(),
                        desk.calendar().tool())
                .tools(KnowledgeTools.create())
                .skills(KnowledgeTools.systemSkills());
        if (model != null) {
            runtime.model(model);
            agents.stream()
                    .flatMap(agent -> Stream.concat(agent.model().stream(), agent.fallbackModel().stream()))
                    .forEach(name -> runtime.model(name, model));
        }
        return runtime;
    }

    /** The agent files are the user's own, so each channel that they send to gets its tool. */
    private static String[] channels(List<AgentDefinition> agents) {
        return agents.stream()
                .flatMap(agent -> agent.tools().stream())
                .filter(tool -> tool.startsWith(SEND_TOOL))
                .map(tool -> "#" + tool.substring(SEND_TOOL.length()))
                .distinct()
                .toArray(String[]::new);
    }
}
