package dev.watchpost.alert;

import java.util.Optional;

/**
 * The host's knowledge of what alerts are about. With one in place, an id that a model invents is refused. It should
 * know every subject in the agents' views, since a refused row still counts against a run's {@code alerts} limit.
 * Implementations are thread-safe.
 */
@FunctionalInterface
public interface SubjectLookup {
    /** What an alert shows of the subject; empty if the tenant has no such subject. */
    Optional<SubjectDetails> find(String tenant, String subject);

    /**
     * Called once an alert is known to be posted. It may be called again after a crash, and is retried each minute for
     * a day if it throws.
     */
    default void onAlert(Notification alert) {}

    /**
     * Called after each change to a subject's review, in the order of the changes: when an alert opens it, and when it is
     * assigned or resolved. It may be called again after a crash, and is retried for a day if it throws.
     */
    default void onReview(String tenant, Review review) {}
}
