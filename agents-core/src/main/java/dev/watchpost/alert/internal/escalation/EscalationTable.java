package dev.watchpost.alert.internal.escalation;

import java.util.Optional;

/** The escalations that have yet to fall due. */
public interface EscalationTable {
    /**
     * One rule, armed for one alert.
     *
     * @param waited how long the rule waits, in words
     */
    record Armed(String id, String alertId, String subject, String recipient, String waited) {}

    /** Adds the row unless its id is known, and says whether it did. */
    boolean insert(String tenant, Armed escalation);

    Optional<Armed> find(String tenant, String id);

    /** Says whether the row was there. */
    boolean delete(String tenant, String id);
}
