package dev.watchpost.dispatch.event;

import java.time.Instant;
import java.util.Optional;

/** When each trigger that has a cooldown last saw a run finish. */
public interface CooldownTable {

    /** The subject is empty for a cooldown of the whole trigger. */
    Optional<Instant> lastFinished(String tenant, String agent, String trigger, String subject);

    /** Retention keeps the row at least until the cooldown ends. */
    void saveFinished(String tenant, String agent, String trigger, String subject, Instant finished, Instant until);
}
