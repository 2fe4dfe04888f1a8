package dev.watchpost.dispatch.alarm;

/** How many runs in a row each agent has failed. */
public interface FailureStreakTable {
    /** Counts a failed run, and gives how many the agent has had in a row. */
    int addFailure(String tenant, String agent);

    /** Starts the count again, and gives what it was. */
    int clearFailures(String tenant, String agent);
}
