package dev.watchpost.alert;

import java.time.Instant;
import java.util.Optional;

/** A message in the outbox and what became of it, when it was read. Hosts read these; they do not implement them. */
public interface Alert {
    /** The same as the notification's id. */
    String id();

    /** What is, or was, to be posted. */
    Notification notification();

    /** The slug of the agent or workflow that it is from or about. */
    String agent();

    /** The run that raised it; empty for a notice that no run caused. */
    Optional<String> runId();

    /** The id of an alert's first message, if this one takes the same alert to a further destination or escalates it there. */
    default Optional<String> origin() {
        return Optional.empty();
    }

    /** Where it is on its way. */
    DeliveryState state();

    /** Why it is in that state; may be empty. */
    String reason();

    /** The notifier's id for the message, once it is posted. */
    Optional<String> messageId();

    /** When it was raised. */
    Instant createdAt();

    /** When its state last changed. */
    Instant updatedAt();
}
