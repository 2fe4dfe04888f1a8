package dev.watchpost.run.internal.queue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Instant;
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

    void insert(List<RunRow> runs);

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

    /** Locks the event runs of these series that have not started yet and are no retries, oldest first. */
    List<RunRow> lockCollecting(String tenant, String agent, Collection<String> series);

    /** How many runs of each agent have a worker. */
    Map<String, Integer> working(String tenant);

    /** The same, with those that have been given a place and wait for a worker. */
    Map<String, Integer> workingOrWoken(String tenant);

    boolean anyAtGate(String tenant);

    /** Files a run under the new slug of its agent. */
    void reassign(String tenant, String id, String agent);

    /** The ids of the agent's oldest runs that wait for capacity. */
    List<String> waitingForCapacity(String tenant, String agent, int limit);

    /** Has a run that was at a gate wait for a worker to take this task. */
    void wake(String tenant, String id, String taskId);

    /** Ends the agent's event runs that have neither started nor been given a task, and gives their ids. */
    List<String> cancelUnstarted(String tenant, String agent, Ending ending, Instant now);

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
