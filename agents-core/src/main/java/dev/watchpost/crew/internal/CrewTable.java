package dev.watchpost.crew.internal;

import dev.watchpost.crew.CrewHealth;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What people did to runs, kept for as long as the runs are, and the counts that crew health is made of. */
public interface CrewTable {
    /** The names are stored. */
    enum Kind {
        APPROVED,
        EDITED,
        REFUSED,
        TAKEN_OVER,
        REASSIGNED,
        OUTCOME
    }

    /**
     * One fact about a run that is nobody's step.
     *
     * @param name tells marks of one kind apart: an approval's id, an outcome's name, or empty
     */
    record Mark(String tenant, String runId, Kind kind, String name, double value, String author, Instant at) {}

    /**
     * A number of runs that were alike.
     *
     * @param rounds 0 for an agent's run
     */
    record Work(
            String kind,
            String slug,
            int version,
            RunSource source,
            RunStatus status,
            boolean edited,
            boolean takenOver,
            boolean reassigned,
            int rounds,
            long runs) {}

    record OutcomeTotals(String name, long count, double mean) implements CrewHealth.Outcome {}

    /** Replaces any mark of the same run, kind and name. */
    void save(Mark mark);

    Optional<Instant> firstRunAt(String tenant);

    /** The runs that ended in the period, but for steps, chat turns and those that found nothing new. */
    List<Work> work(String tenant, Instant from, Instant until);

    long count(String tenant, Set<Kind> kinds, Instant from, Instant until);

    List<CrewHealth.Outcome> outcomes(String tenant, Instant from, Instant until);
}
