package dev.watchpost.run;

/** Where a run is in its life. */
public enum RunStatus {
    /** It waits for its time, its lane or a free worker. */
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

    /** Whether a run may go from this status to that one. Every change of status is checked here. */
    public boolean canBecome(RunStatus next) {
        return switch (this) {
            case QUEUED -> next == RUNNING || next == FAILED || next == CANCELLED;
            case RUNNING -> next == QUEUED || next == BLOCKED_FOR_REVIEW || next.isFinal();
            case BLOCKED_FOR_REVIEW -> next == QUEUED || next == RUNNING || next.isFinal();
            case BLOCKED_FOR_WORKFLOW -> next == QUEUED || next == FAILED || next == CANCELLED;
            case SUCCEEDED, FAILED, CANCELLED -> false;
        };
    }
}
