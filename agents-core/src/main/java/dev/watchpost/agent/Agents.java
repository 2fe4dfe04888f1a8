package dev.watchpost.agent;

import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import java.util.List;

/**
 * One tenant's agents, as stored. A change applies on every node from its next event or run. Thread-safe. Hosts use
 * this; they do not implement it. A method that takes a slug throws {@link NotFoundException} if there is no such agent.
 */
public interface Agents {
    /** The current version of each agent, by slug. */
    List<AgentVersion> list();

    /** An agent's current version. */
    AgentVersion get(String slug);

    /** Every version of an agent, newest first. */
    List<AgentVersion> history(String slug);

    /**
     * Stores a definition as the agent's next version. It holds until it is saved again or the agent's file changes.
     *
     * @param expectedVersion the version that was edited, or 0 for a new agent
     * @throws ConflictException if that is not the current version
     * @throws InvalidInputException if the definition needs a tool, a model or data that this runtime lacks
     */
    AgentVersion save(AgentDefinition definition, int expectedVersion, String author);

    /** Stops schedules and events from waking the agent, and cancels its queued and running runs. No deploy lifts this. */
    void pause(String slug);

    /** Lifts {@link #pause}. An agent whose definition says {@code status: paused} stays paused. */
    void resume(String slug);

    /** Whether {@link #pause} is in force. */
    boolean isPausedByOperator(String slug);

    /** Whether the slug names an {@link Agent} whose work is the host's code, which no copy of its definition shares. */
    boolean isWrittenInJava(String slug);

    /** Removes the agent and cancels its runs. Its history, tags and memory stay, and a change to its file brings it back. */
    void delete(String slug, String author);
}
