package dev.watchpost.run.internal.owed;

import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The work that is owed or parked. Lists are oldest first, and shorter than their limit if the rows are large. */
public interface OwedTable {
    /**
     * The parked work of one cause, of which some has not been told of.
     *
     * @param untoldSince when the first of that was parked
     * @param lastToldAt when operators last heard of any of the rest
     */
    record Untold(
            String cause,
            int count,
            Instant untoldSince,
            @Nullable Instant lastToldAt) {}

    void save(OwedRow work);

    Optional<OwedRow> find(String tenant, String id);

    Page<OwedRow> list(String tenant, Query query);

    /** Whether the tenant has owed work or a failing dependency. Nearly always it has not, and a run need ask no more. */
    boolean anyTrouble(String tenant);

    /** The ids of its agent's replaceable work that a run has in view: on its subject or, for a scan, on any. */
    List<String> replaceableIds(RunRow run, int limit);

    /** Replaceable work of the same series and source that is not running, and holds no row that has been paid for, newest first. */
    List<OwedRow> replaceableBy(OwedRow newer);

    /** Work of this cause that is not running. */
    List<OwedRow> ofCause(String tenant, String cause, int limit);

    long countOfCause(String tenant, String cause, long atMost);

    List<OwedRow> due(String tenant, Instant now, int limit);

    Optional<Instant> nextDue(String tenant);

    /** Work that has waited for an outage to end until its time to be parked. */
    List<OwedRow> overdue(String tenant, String dependency, Instant now, int limit);

    /** Of the work that waits for the dependency or was parked by it, the piece that was tried longest ago. */
    Optional<OwedRow> nextProbe(String tenant, String dependency);

    /** Whether any work that the dependency held up until then is still to be tried again. */
    boolean anyHeldUp(String tenant, String dependency, Instant until);

    /** Has the work that waits for the dependency wait with no time of its own. */
    void hold(String tenant, String dependency);

    /** Makes the work that waits for the dependency, or was parked by it, due. */
    void release(String tenant, String dependency, Instant now);

    /** Makes the agent's work that is not running due, and forgets how long it has been failing. */
    int startAfresh(String tenant, String agent, Instant now);

    /** The same for the work of a cause, as a person has asked. */
    int startAfresh(String tenant, String cause, String operator, Instant now);

    /** Makes the work that was put off until a known time due. */
    int releasePutOff(String tenant, Instant now);

    List<Untold> untold(String tenant);

    /** The parked work of a cause that nobody has been told of. */
    List<OwedRow> untold(String tenant, String cause, int limit);

    void markTold(String tenant, String cause, Instant now);

    void delete(String tenant, String id);

    int deleteOfAgent(String tenant, String agent);
}
