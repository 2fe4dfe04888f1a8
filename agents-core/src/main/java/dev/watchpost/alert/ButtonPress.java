package dev.watchpost.alert;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A person's answer to a message. Immutable, and equal by content. */
public final class ButtonPress {

    private final String notificationId;
    private final Button button;
    private final String user;
    private final @Nullable String assignee;
    private final String pressId;

    private ButtonPress(String notificationId, Button button, String user, @Nullable String assignee, String pressId) {
        this.notificationId = notificationId;
        this.button = button;
        this.user = user;
        this.assignee = assignee;
        this.pressId = pressId;
    }

    /** A press that chooses nobody. */
    public static ButtonPress of(String notificationId, Button button, String user, String pressId) {
        return new ButtonPress(notificationId, button, user, null, pressId);
    }

    /** This press with the person who was chosen or, given null, with nobody. */
    public ButtonPress withAssignee(@Nullable String assignee) {
        return new ButtonPress(notificationId, button, user, assignee, pressId);
    }

    /** The {@link Notification#id()} of the message. */
    public String notificationId() {
        return notificationId;
    }

    /** What was pressed. */
    public Button button() {
        return button;
    }

    /** Who pressed, as the notifier names people. */
    public String user() {
        return user;
    }

    /** Who was chosen, for {@link Button#ASSIGN} alone. */
    public Optional<String> assignee() {
        return Optional.ofNullable(assignee);
    }

    /** The same when one press is delivered twice, and different for another press. */
    public String pressId() {
        return pressId;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ButtonPress that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "ButtonPress" + parts();
    }

    private List<Object> parts() {
        return List.of(notificationId, button, user, assignee(), pressId);
    }
}
