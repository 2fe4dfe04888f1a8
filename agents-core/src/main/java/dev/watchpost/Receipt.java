package dev.watchpost;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Proof that an event is committed, or will be with the host's transaction. Immutable, and equal by content. */
public final class Receipt {

    private final String eventId;
    private final boolean duplicate;

    Receipt(String eventId, boolean duplicate) {
        this.eventId = eventId;
        this.duplicate = duplicate;
    }

    /** The id that the event was given, or a new one. */
    public String eventId() {
        return eventId;
    }

    /** Whether an event with that id had come before, so that this one was dropped. */
    public boolean duplicate() {
        return duplicate;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Receipt that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "Receipt" + parts();
    }

    private List<Object> parts() {
        return List.of(eventId, duplicate);
    }
}
