package dev.watchpost.workflow;

import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import java.util.List;

/**
 * One tenant's workflows, as stored. Their runs are started, listed and cancelled like an agent's. Thread-safe. Hosts use
 * this; they do not implement it. A method throws {@link NotFoundException} if there is no such workflow or run.
 */
public interface Workflows {
    /** The current version of each workflow, by slug. */
    List<WorkflowVersion> list();

    /** A workflow's current version. */
    WorkflowVersion get(String slug);

    /** Every version of a workflow, newest first. */
    List<WorkflowVersion> history(String slug);

    /**
     * Stores a definition as the workflow's next version. Runs that have begun keep theirs.
     *
     * @param expectedVersion the version that was edited, or 0 for a new workflow
     * @throws ConflictException if that is not the current version
     * @throws InvalidInputException if it names an agent or a callback that there is not
     */
    WorkflowVersion save(WorkflowDefinition definition, int expectedVersion, String author);

    /** Stops triggers from waking the workflow, and cancels its runs except those that wait for a person. */
    void pause(String slug);

    /** Lifts {@link #pause}. A workflow whose definition says {@code enabled: false} stays off. */
    void resume(String slug);

    /** Whether {@link #pause} is in force. */
    boolean isPausedByOperator(String slug);

    /** Removes the workflow and cancels its runs. Its history stays, and a change to its file brings it back. */
    void delete(String slug, String author);

    /** How far a workflow's run has come. */
    WorkflowRun run(String runId);
}
