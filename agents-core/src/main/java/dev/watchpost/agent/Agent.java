package dev.watchpost.agent;

/**
 * Something that wakes on a trigger and does a job. An {@link AgentDefinition} is itself an agent, driven by its watch
 * queries and the model. Implement this to write the job in Java instead; several runs may call it at once.
 */
public interface Agent {
    /** Its name, triggers, tools and limits. */
    AgentDefinition definition();

    /**
     * Does one run. After a crash it starts again from the top. An exception fails the run.
     *
     * @return the run's output
     */
    String run(AgentContext context);
}
