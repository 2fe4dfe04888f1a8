package dev.watchpost.store.internal;

import dev.watchpost.internal.Text;
import java.util.Locale;

/**
 * A reminder to look at one of our rows. Tasks run at least once. The row names the id of the
 * one task that serves it, and any other task finds that it is stale and does nothing.
 *
 * @param key which row, in terms that the kind's handler knows
 * @param pickup rises whenever a worker takes the task
 */
public record Task(String id, Kind kind, String tenant, String key, long pickup) {
    /** Each has a name in the store, which never changes. */
    public enum Kind {
        RUN,
        DELIVER,
        REWRITE,
        TELL_HOST,
        ESCALATE,
        DISPATCH,
        SCHEDULE,
        FEED,
        CREW_DIGEST,
        TRIGGER_OVERDUE,
        APPROVAL,
        OWED_WORK,
        RETENTION;

        public String storedName() {
            return this == TRIGGER_OVERDUE ? "silence" : Text.name(this);
        }

        public static Kind ofStored(String name) {
            return name.equals(TRIGGER_OVERDUE.storedName()) ? TRIGGER_OVERDUE : valueOf(name.toUpperCase(Locale.ROOT));
        }

        /** Runs have workers of their own, so that they cannot starve the short tasks. */
        public boolean isLong() {
            return this == RUN;
        }
    }
}
