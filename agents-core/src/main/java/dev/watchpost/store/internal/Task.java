package dev.watchpost.store.internal;

/**
 * A reminder to look at one of our rows. Tasks run at least once. The row names the id of the
 * one task that serves it, and any other task finds that it is stale and does nothing.
 *
 * @param key which row, in terms that the kind's handler knows
 * @param pickup rises whenever a worker takes the task
 */
public record Task(String id, Kind kind, String tenant, String key, long pickup) {
    /** The names are stored. */
    public enum Kind {
        RUN,
        DELIVER,
        REWRITE,
        TELL_HOST,
        ESCALATE,
        DISPATCH,
        SCHEDULE,
        CREW_DIGEST,
        SILENCE,
        APPROVAL,
        RETENTION;

        /** Runs have workers of their own, so that they cannot starve the short tasks. */
        public boolean isLong() {
            return this == RUN;
        }
    }
}
