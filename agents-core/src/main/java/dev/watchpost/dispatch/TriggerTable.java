package dev.watchpost.dispatch;

import dev.watchpost.store.internal.Task;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What triggers remember between firings. */
public interface TriggerTable {
    Optional<TimerRow> lockTimer(String tenant, Task.Kind kind, String agent, String trigger);

    List<TimerRow> lockTimers(String tenant, Task.Kind kind, String agent);

    void save(TimerRow timer);

    void delete(TimerRow timer);

    /** The subject is empty for a cooldown of the whole trigger. */
    Optional<Instant> lastFinished(String tenant, String agent, String trigger, String subject);

    /** Retention keeps the row at least until the cooldown ends. */
    void saveFinished(String tenant, String agent, String trigger, String subject, Instant finished, Instant until);

    /** Counts a failed run, and gives how many the agent has had in a row. */
    int addFailure(String tenant, String agent);

    /** Starts the count again, and gives what it was. */
    int clearFailures(String tenant, String agent);
}
