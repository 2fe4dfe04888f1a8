package dev.watchpost.alert;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A person's answer to an alert that {@linkplain Notification#asksForRating() asks for a rating}. Immutable, and equal by
 * content.
 */
public final class RatingPress {
    private final String notificationId;
    private final boolean useful;
    private final Opinion opinion;
    private final String pressId;

    private RatingPress(String notificationId, boolean useful, Opinion opinion, String pressId) {
        this.notificationId = notificationId;
        this.useful = useful;
        this.opinion = opinion;
        this.pressId = pressId;
    }

    /** A press of "Useful" or "Not useful". */
    public static RatingPress of(String notificationId, boolean useful, Opinion opinion, String pressId) {
        return new RatingPress(notificationId, useful, opinion, pressId);
    }

    /** The {@link Notification#id()} of the alert. */
    public String notificationId() {
        return notificationId;
    }

    /** Whether "Useful" was pressed. */
    public boolean useful() {
        return useful;
    }

    /** Who pressed, and what they had typed, which is kept only if the alert was not useful. */
    public Opinion opinion() {
        return opinion;
    }

    /** The same when one press is delivered twice, and different for another press. */
    public String pressId() {
        return pressId;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RatingPress that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "RatingPress" + parts();
    }

    private List<Object> parts() {
        return List.of(notificationId, useful, opinion, pressId);
    }
}
