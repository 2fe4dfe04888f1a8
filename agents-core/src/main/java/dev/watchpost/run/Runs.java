package dev.watchpost.run;

import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Duration;
import java.util.List;

/**
 * One tenant's runs. Thread-safe. Hosts use this; they do not implement it. A method that takes an id throws {@link
 * dev.watchpost.error.NotFoundException} if the tenant has no such run.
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
     * The run once it has ended or waits for a person, or as it stands when the time is up. On a simulated clock this
     * advances the clock.
     */
    Run await(String id, Duration timeout);

    /** Stops a run before its next step, on whichever node it is, and says whether it had not ended already. */
    boolean cancel(String id, String operator);
}
