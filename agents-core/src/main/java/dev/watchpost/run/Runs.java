package dev.watchpost.run;

import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Duration;
import java.util.List;

/**
 * One tenant's runs. Thread-safe. Hosts use this; they do not implement it. A method that takes an id throws {@link
 * dev.watchpost.error.NotFoundException} if the tenant has no such run or owed work.
 */
public interface Runs {
    /** A run as it is now. */
    Run get(String id);

    /** The matching runs, newest first. They can be filtered by agent, subject, state and a workflow's run. */
    Page<Run> list(Query query);

    /** A run's transcript; empty once retention has removed it. */
    default List<Step> steps(String id) {
        return stepsAfter(id, 0);
    }

    /** The steps whose number is higher than this, for following a run from any node. */
    List<Step> stepsAfter(String id, int number);

    /**
     * The run once it has ended or waits for a person, or as it stands when the time is up. On a store that does not
     * answer, it overruns its time by at most a second. On a simulated clock this advances the clock.
     */
    Run await(String id, Duration timeout);

    /**
     * Stops a run before its next step, on whichever node it is, and says whether it had not ended already. Its worker
     * is free within about two seconds, and nothing is interrupted.
     */
    boolean cancel(String id, String operator);

    /** The work that is owed or parked, newest first. It can be filtered by agent, subject and {@link OwedWork.State}. */
    Page<OwedWork> owed(Query query);

    /**
     * Tries owed or parked work now, and gives the new run's id. Its count of paid attempts starts again, and an
     * irreversible call whose outcome was unknown may be made again.
     *
     * @throws dev.watchpost.error.ConflictException if a run is trying it already
     */
    String retry(String owedId, String operator);

    /** Retries all the work with this {@link OwedWork#cause()} that is not running, and says how much that was. */
    int retryAll(String cause, String operator);

    /** Gives up owed or parked work, and cancels the run that is trying it. */
    void dismiss(String owedId, String operator);

    /** Dismisses all the work with this {@link OwedWork#cause()} that is not running, and says how much that was. */
    int dismissAll(String cause, String operator);
}
