package dev.watchpost.conversation;

import java.time.Instant;
import java.util.Map;

/**
 * What the host knows about contacts. Each method is called at most once a turn, on a worker; an exception fails the
 * turn. Implementations are thread-safe.
 */
public interface ContactDirectory {
    /** Whether the contact is staff. Asked only if a rule needs it, on a channel that can identify staff. */
    default boolean isStaff(String tenant, Contact contact) {
        return false;
    }

    /** The facts collected about the contact, by name. One with a blank value counts as absent. */
    default Map<String, String> slots(String tenant, Contact contact) {
        return Map.of();
    }

    /** Whether nobody is at work to take over from the agent. */
    default boolean isAfterHours(String tenant, Instant now) {
        return false;
    }
}
