package dev.watchpost.crew;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import java.time.LocalDate;

/**
 * One tenant's crew health, and what only the host can know about it. A record about a workflow's step counts for the
 * workflow's run, and recording the same thing twice counts once. Thread-safe. Hosts use this; they do not implement it.
 * A method that takes a run's id throws {@link NotFoundException} if the tenant has no such run.
 */
public interface Crew {
    /** The health of the days from the first to the last inclusive, in the runtime's billing zone. */
    CrewHealth health(LocalDate first, LocalDate last);

    /** Records that somebody else had to finish a run's work. It does not stop the run. */
    void recordTakeOver(String runId, String author);

    /** Records that a person had to give a run's work to another agent or person. */
    void recordReassignment(String runId, String author);

    /**
     * Records a result that the host measures, in place of any that the run has under this name.
     *
     * @param name a slug, such as {@code minutes-saved}
     * @param value for a yes or no, 1 or 0, whose mean is then a share
     * @throws InvalidInputException if the name is no slug, or the value is not from -10^15 to 10^15
     */
    void recordOutcome(String runId, String name, double value);
}
