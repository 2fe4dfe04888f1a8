package dev.watchpost.run;

/** Where a run is in its life. Later releases may add to these. */
public enum RunStatus {
    /** It waits for its time, an earlier run or a free worker. */
    QUEUED,
    /** It has started and not ended. */
    RUNNING,
    /** It waits for a person's decision, and holds no thread. */
    BLOCKED_FOR_REVIEW,
    /** It is a workflow's step, and waits for the step before it. */
    BLOCKED_FOR_WORKFLOW,
    /** It did its work. {@link Run#delivery()} says whether its alerts arrived. */
    SUCCEEDED,
    /** It stopped short, for the reason that it records. */
    FAILED,
    /** It was called off. */
    CANCELLED;

    /** Whether the run has ended. */
    public boolean isFinal() {
        return this == SUCCEEDED || this == FAILED || this == CANCELLED;
    }
}
