package dev.watchpost.run.internal.owed;

import java.time.Instant;
import java.util.Collection;
import java.util.List;

/** The rows that have been put to a model and have no outcome yet: one for each agent, subject and tag. */
public interface AttemptTable {
    void save(String tenant, String agent, Collection<AttemptRow> rows, Instant now);

    /**
     * Notes the rows that an hourly limit keeps from a piece of work, in place of those noted before. Only
     * {@link #dismiss} sees them, and a row that a model has been asked about stays as it is.
     */
    void hold(String tenant, String agent, String workId, Collection<AttemptRow> rows, Instant now);

    List<AttemptRow> find(String tenant, String agent, Collection<String> subjects);

    List<AttemptRow> ofRun(String tenant, String runId);

    List<AttemptRow> ofWork(String tenant, String workId);

    /** Starts the count again for the rows of all work that a person has asked to have retried. */
    void resetAskedFor(String tenant);

    void dismiss(String tenant, String workId);

    void delete(String tenant, String agent, Collection<AttemptRow> rows);

    /** Those that were dismissed stay, and those that are held until retention finds their work gone. */
    void deleteOfWork(String tenant, String workId);
}
