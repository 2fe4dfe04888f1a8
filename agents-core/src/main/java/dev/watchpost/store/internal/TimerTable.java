package dev.watchpost.store.internal;

import java.util.List;
import java.util.Optional;

/** The timers of schedules, alarms and periodic work. */
public interface TimerTable {
    Optional<TimerRow> lockTimer(String tenant, Task.Kind kind, String agent, String trigger);

    List<TimerRow> lockTimers(String tenant, Task.Kind kind, String agent);

    void save(TimerRow timer);

    void delete(TimerRow timer);
}
