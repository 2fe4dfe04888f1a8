package dev.watchpost.run;

import java.time.Instant;
import java.util.Optional;

/**
 * An event, a slot or a row that no run has brought to an outcome yet, as it was when it was read. Hosts read these;
 * they do not implement them.
 */
public interface OwedWork {
    /** What happens to it next. Later releases may add to these. */
    enum State {
        /** It will be tried again by itself. */
        WAITING,
        /** A run is trying it now, or is queued to. */
        RUNNING,
        /** It waits for a person, a new version of its agent, or the end of the outage that parked it. */
        PARKED
    }

    /** Unique across tenants. */
    String id();

    /** The slug of the agent or workflow. */
    String agent();

    /** What it is about; empty for a scan. */
    Optional<String> subject();

    /** What happens to it next. */
    State state();

    /** What keeps it from being done, in a few words. Work with the same cause can be retried or dismissed together. */
    String cause();

    /** Why its latest attempt did not do it. */
    RunReason reason();

    /** The reason in words. */
    String detail();

    /** How many runs have tried it. */
    int attempts();

    /** The id of its latest run. */
    String runId();

    /** When its first run was queued. */
    Instant since();

    /** When it will be tried again; empty while it runs, is parked, or waits for an outage to end. */
    Optional<Instant> nextAttempt();
}
