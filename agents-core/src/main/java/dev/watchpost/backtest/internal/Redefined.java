package dev.watchpost.backtest.internal;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;

/** An agent's code under another definition. */
public record Redefined(AgentDefinition definition, Agent code) implements Agent {
    /** The definition alone, unless the agent has code of its own. */
    public static Agent of(Agent agent, AgentDefinition definition) {
        return agent instanceof AgentDefinition ? definition : new Redefined(definition, agent);
    }

    @Override
    public String run(AgentContext context) {
        return code.run(context);
    }
}
