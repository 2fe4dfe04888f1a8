package dev.watchpost.alert.internal.review;

import dev.watchpost.alert.Review;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A subject's review, as it is or as one change left it. */
public record ReviewRow(
        String subject,
        Review.Status status,
        Optional<String> assignee,
        Optional<String> changedBy,
        Optional<Instant> changedAt)
        implements Review {

    static ReviewRow none(String subject) {
        return new ReviewRow(subject, Status.NONE, Optional.empty(), Optional.empty(), Optional.empty());
    }

    ReviewRow opened(Instant now) {
        return new ReviewRow(subject, Status.UNRESOLVED, Optional.empty(), Optional.empty(), Optional.of(now));
    }

    ReviewRow assigned(String owner, String user, Instant now) {
        return new ReviewRow(subject, Status.UNRESOLVED, Optional.of(owner), Optional.of(user), Optional.of(now));
    }

    ReviewRow reopened(String user, Instant now) {
        return new ReviewRow(subject, Status.UNRESOLVED, assignee, Optional.of(user), Optional.of(now));
    }

    ReviewRow resolved(@Nullable String user, Instant now) {
        return new ReviewRow(subject, Status.RESOLVED, assignee, Optional.ofNullable(user), Optional.of(now));
    }
}
