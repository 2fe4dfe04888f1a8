package dev.watchpost.dispatch;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Work that spans all tables. */
public interface HousekeepingTable {
    /**
     * Work that has not ended.
     *
     * @param oldestDue when the longest-waiting run, message or event that is due fell due
     */
    record Backlog(
            long queuedRuns,
            long runningRuns,
            long waitingMessages,
            long waitingEvents,
            @Nullable Instant oldestDue) {}

    /** Of all tenants. */
    Backlog backlog(Instant now);

    /** Removes up to a batch each of events, trail entries and transcripts from before the cutoff; says whether more remain. */
    boolean expire(String tenant, Instant cutoff, int batch);

    /** The ids of the runs that are about the subject, or that the trail, an alert or an approval ties to it, with their workflows. */
    List<String> runsThatSaw(String tenant, String subject);

    /** Removes every row filed under the subject, and the inputs, outputs and transcripts of these runs. */
    void eraseSubject(String tenant, String subject, List<String> runIds);

    void eraseTenant(String tenant);
}
