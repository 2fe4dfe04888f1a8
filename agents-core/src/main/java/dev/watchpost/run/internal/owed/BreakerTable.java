package dev.watchpost.run.internal.owed;

import java.util.List;
import java.util.Optional;

/** One breaker for each tenant and each dependency that has ever failed it. */
public interface BreakerTable {
    void save(BreakerRow breaker);

    Optional<BreakerRow> find(String tenant, String dependency);

    /** Those whose dependency is failing, or whose backlog has not cleared. */
    List<BreakerRow> unsettled(String tenant);
}
