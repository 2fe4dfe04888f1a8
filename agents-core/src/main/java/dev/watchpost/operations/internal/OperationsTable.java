package dev.watchpost.operations.internal;

import dev.watchpost.operations.AuditEntry;
import dev.watchpost.operations.Operations;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Counts across one tenant's tables, and its audit record. */
public interface OperationsTable {
    /** Every time zone's midnight falls on a quarter of an hour, so these add up to days in any of them. */
    Duration BUCKET = Duration.ofMinutes(15);

    record Bucket(Instant start, long runs, long failedRuns, long alerts) {}

    record Backlog(
            long queuedRuns,
            long runningRuns,
            long waitingMessages,
            long undeliveredMessages,
            long owedWork,
            long parkedWork,
            List<String> openBreakers)
            implements Operations.Workload {}

    /**
     * How much waits for a person.
     *
     * @param unownedSubjects those that are unresolved and have no owner, counted up to 500
     * @param unknownDeliveries messages that may or may not have arrived
     * @param failedDeliveries messages that were rejected or parked, and that nobody has dealt with
     */
    record ForPeople(
            long approvals, long unownedSubjects, long parkedWork, long unknownDeliveries, long failedDeliveries) {}

    record Overdue(String agent, String trigger, Instant since) implements Operations.SilentTrigger {}

    /** A dependency that has been failing, its last failure, and when one piece of work is next let through to it. */
    record OpenBreaker(String dependency, Instant since, Instant nextAttempt, String detail) {}

    /**
     * A subject's stay in a watch query that has {@code for} or {@code rearm: when_clear}.
     *
     * @param number which of this subject's episodes it is, from 1
     * @param isPending whether it has yet to match for as long as the query's {@code for}
     * @param leftAt when the subject left the query, if it is now waiting out {@code clear_for}
     */
    record OpenEpisode(
            String agent,
            String tag,
            String subject,
            boolean inShadow,
            int number,
            Instant since,
            boolean isPending,
            Optional<Instant> leftAt) {}

    /** The buckets in which anything happened. One start may come twice. */
    List<Bucket> buckets(String tenant, Instant since);

    Operations.Workload workload(String tenant);

    ForPeople waiting(String tenant);

    List<Operations.SilentTrigger> silentTriggers(String tenant, Instant now);

    Map<String, Integer> failureStreaks(String tenant);

    /** Also drops the tenant's sign-outs that have expired by now. */
    void signOut(String tenant, String sessionId, Instant expires, Instant now);

    boolean hasSignedOut(String tenant, String sessionId);

    List<OpenBreaker> breakers(String tenant);

    List<OpenEpisode> episodes(String tenant, int limit);

    List<AuditEntry> deploys(String tenant, int limit);

    List<AuditEntry> deployConcerns(String tenant, Instant since);

    Page<AuditEntry> audit(String tenant, Query query);
}
