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
    /** Each has its own table and threads, so that none can starve another. */
    public enum Pool {
        RUNS,
        /** Work on the store alone. */
        TIMERS,
        /** Work that waits for a notifier. */
        DELIVERIES,
        /** Work that waits for the host's code. */
        CALLBACKS
    }

    /** Each has a name in the store, which never changes. */
    public enum Kind {
        RUN,
        INBOX,

        DELIVER,
        DELIVER_TO_HOST,
        REWRITE,
        TELL_HOST,
        TELL_HOST_OF_ALERT,
        ESCALATE,
        RELEASE_TAG,
        LOOK_AGAIN,
        DISPATCH,
        SCHEDULE,
        FEED,
        CREW_DIGEST,
        TRIGGER_OVERDUE,
        APPROVAL,
        OWED_WORK,
        FLOOD,
        LOST_NOTICE,
        RETENTION;

        public String storedName() {
            return this == TRIGGER_OVERDUE ? "silence" : Text.name(this);
        }

        public static Kind ofStored(String name) {
            return name.equals(TRIGGER_OVERDUE.storedName()) ? TRIGGER_OVERDUE : valueOf(name.toUpperCase(Locale.ROOT));
        }

        public Pool pool() {
            return switch (this) {
                case RUN, INBOX -> Pool.RUNS;
                case DELIVER, REWRITE -> Pool.DELIVERIES;
                case DELIVER_TO_HOST, TELL_HOST, TELL_HOST_OF_ALERT, FEED, RELEASE_TAG -> Pool.CALLBACKS;
                default -> Pool.TIMERS;
            };
        }
    }
}
