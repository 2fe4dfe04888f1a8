package dev.watchpost.demo;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.conversation.ConversationHost;

/** The made-up bank's agent for direct messages, which gives the console a behaviour canvas to show. */
final class Reception {
    private static final String AGENT = "reception";

    private Reception() {}

    static RuntimeBuilder addTo(RuntimeBuilder runtime) {
        ConversationHost host = ConversationHost.preset()
                .identity("You answer for a made-up bank.")
                .services("Business accounts, cards and credit.")
                .build();
        return runtime.agents(Bundled.receptionAgents()).conversation(AGENT, host);
    }

    /** Gives the agent its sample cases, unless the state has an operator's edits already. */
    static void furnish(AgentRuntime runtime) {
        if (runtime.behaviours().get(AGENT).version() == 0) {
            runtime.behaviours().save(AGENT, Bundled.receptionBehaviour(), 0, "demo");
        }
    }
}
