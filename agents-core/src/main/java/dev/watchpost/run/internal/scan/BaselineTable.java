package dev.watchpost.run.internal.scan;

import java.util.Optional;

/** Which agents have taken their baseline. */
public interface BaselineTable {
    /** The id of the run that took it. */
    Optional<String> takenBy(String tenant, String agent);

    void save(String tenant, String agent, String runId);
}
