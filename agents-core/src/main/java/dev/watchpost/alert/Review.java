package dev.watchpost.alert;

import java.time.Instant;
import java.util.Optional;

/** Where people stand with the alerts on one subject. Hosts read these; they do not implement them. */
public interface Review {
    /** Whether a subject needs somebody's attention. */
    enum Status {
        /** No alert on it has been posted. */
        NONE,
        /** An alert on it was posted, and has not been resolved. */
        UNRESOLVED,
        /** Its alerts have been resolved, or have cleared. A later alert makes it unresolved again, with no owner. */
        RESOLVED
    }

    /** What the alerts are about. */
    String subject();

    /** Whether it needs attention. */
    Status status();

    /** Who has taken it on, as a {@link ButtonPress} or the host named them. */
    Optional<String> assignee();

    /** Who made the latest change; empty if an alert did. */
    Optional<String> changedBy();

    /** When it last changed; empty in status {@link Status#NONE}. */
    Optional<Instant> changedAt();
}
