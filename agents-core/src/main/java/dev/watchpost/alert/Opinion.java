package dev.watchpost.alert;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who rates an alert or reports a miss, and why. Immutable, and equal by content. */
public final class Opinion {
    private final String person;
    private final String reason;

    private Opinion(String person, String reason) {
        this.person = requireNonNull(person, "person");
        this.reason = requireNonNull(reason, "reason");
    }

    /** A person's opinion, with no reason. */
    public static Opinion of(String person) {
        return new Opinion(person, "");
    }

    /** This opinion with a reason. */
    public Opinion withReason(String reason) {
        return new Opinion(person, reason);
    }

    /** Whose it is, as the host or a notifier names people. */
    public String person() {
        return person;
    }

    /** Why; may be empty. */
    public String reason() {
        return reason;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Opinion that && person.equals(that.person) && reason.equals(that.reason);
    }

    @Override
    public int hashCode() {
        return Objects.hash(person, reason);
    }

    @Override
    public String toString() {
        return "Opinion[" + person + "]";
    }
}
