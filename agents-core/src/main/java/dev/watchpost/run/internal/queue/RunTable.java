package dev.watchpost.run.internal.queue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs and their steps. */
public interface RunTable {
    /** A run in a series, and what it waits for. */
    record SeriesHead(String id, RunRow.@Nullable Gate gate) {}

    void insert(RunRow run);

    /** Saves all that can change but the input and the triggers. */
    void save(RunRow run);

    /** Saves the input, the triggers and the due time. */
    void saveInput(RunRow run);

    void saveSkillsRead(String tenant, String id, List<String> versions);

    Optional<RunRow> find(String tenant, String id);

    /** Reads the row, and keeps others from changing it until the transaction ends. */
    Optional<RunRow> lock(String tenant, String id);

    Page<RunRow> list(String tenant, Query query);

    /** The ids of an agent's runs in these statuses, newest first. */
    List<String> ids(String tenant, String agent, Set<RunStatus> statuses);

    /** The id of the series' oldest run that has not ended, be it waiting for a person. Retries are left out. */
    Optional<String> firstUnfinished(String tenant, String agent, String series);

    /** The series' running run, or else its oldest queued one. Of those that wait for a person, only a turn holds it. */
    Optional<SeriesHead> seriesHead(String tenant, String agent, String series);

    /** Locks the series' newest run from this source that has not started yet and is no retry. */
    Optional<RunRow> lockUnstarted(String tenant, String agent, String series, RunSource source);

    /** How many runs of each agent have a worker. */
    Map<String, Integer> working(String tenant);

    boolean anyAtGate(String tenant);

    /** The oldest run of these agents that waits for capacity. */
    Optional<String> firstWaitingForCapacity(String tenant, Collection<String> agents);

    /** Locks the run and adds the steps, unless its epoch has moved on; says whether it did. */
    boolean checkpoint(String tenant, String id, int epoch, List<StepRow> steps);

    void addSteps(String tenant, String id, List<StepRow> steps);

    List<StepRow> steps(String tenant, String id, int afterNumber);

    /** The ids of all attempts at these pieces of work, oldest first. */
    List<String> attemptsAt(String tenant, Collection<String> workIds);

    /** The steps in which these runs called, or began to call, one of these tools, by run and in order. */
    Map<String, List<StepRow>> toolSteps(String tenant, Collection<String> runIds, Collection<String> tools);

    /** The output of the step with this key, in each of an agent's runs that waits for a person. */
    List<JsonNode> outputsUnderReview(String tenant, String agent, String stepKey);
}
