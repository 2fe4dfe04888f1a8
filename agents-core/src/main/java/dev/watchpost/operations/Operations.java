package dev.watchpost.operations;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.tool.Tool;
import dev.watchpost.trail.TrailEntry;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One tenant, as its operators see it. Thread-safe. Hosts use this; they do not implement it. */
public interface Operations {
    /** What one day came to. */
    interface Day {
        /** The day. */
        LocalDate date();

        /** The runs that ended on it, failed ones included. A run is no longer counted once retention has passed it. */
        long runs();

        /** Those of the runs that failed, other than by a rejection. */
        long failedRuns();

        /** The alerts that were raised on it and posted. */
        long alerts();
    }

    /** The tenant's own share of the work that {@code Health} counts over all tenants. */
    interface Workload {
        /** Runs that wait for their time, an earlier run or a worker. */
        long queuedRuns();

        /** Runs that have a worker. */
        long runningRuns();

        /** Messages that are yet to be sent or looked up. */
        long waitingMessages();

        /** Messages that failed and that nobody has dealt with. */
        long undeliveredMessages();

        /** Work that a run has left undone, and that will be tried again by itself. */
        long owedWork();

        /** Work that a run has left undone, and that waits for a person. */
        long parkedWork();

        /** The dependencies that the tenant's work is waiting for. */
        List<String> openBreakers();
    }

    /** How much waits for a person. */
    interface Waiting {
        /** Requests that nobody has decided. */
        long approvals();

        /** Subjects that are unresolved and have no owner, counted up to 500. */
        long unownedSubjects();

        /** Owed work that is parked. */
        long parkedWork();

        /** Messages that may or may not have arrived. */
        long unknownDeliveries();

        /** Messages that were rejected or parked, and that nobody has dealt with. */
        long failedDeliveries();
    }

    /** A trigger that has not fired within its {@code expect_every}. */
    interface SilentTrigger {
        /** The slug of its agent or workflow. */
        String agent();

        /** The trigger's key. */
        String trigger();

        /** Since when it has been silent. */
        Instant since();
    }

    /** A dependency that has been failing, so that the work which needs it waits. */
    interface Breaker {
        /** What fails, such as a model, a tool or the agents' data. */
        String dependency();

        /** When it began to fail. */
        Instant since();

        /** When one piece of work is next let through to it. */
        Instant nextAttempt();

        /** Its last failure. */
        String detail();
    }

    /** A subject's stay in a watch query that has {@code for} or {@code rearm: when_clear}. */
    interface Episode {
        /** The slug of the agent whose query it is. */
        String agent();

        /** The query's flag key. */
        String tag();

        /** The ticket. */
        String subject();

        /** Whether the agent saw it in shadow. */
        boolean inShadow();

        /** Which of this subject's episodes it is, from 1. */
        int number();

        /** When the query first returned the subject. */
        Instant since();

        /** Whether it has yet to match for as long as the query's {@code for}. */
        boolean isPending();

        /** When the subject left the query, if it is now waiting out {@code clear_for}. */
        Optional<Instant> leftAt();
    }

    /** Today and the days before it, oldest first: from 1 to 366 in all. */
    List<Day> days(int count, ZoneId zone);

    /** The work that has not ended. */
    Workload workload();

    /** What waits for a person. */
    Waiting waiting();

    /**
     * Runs a watch query on the host's data now, and gives its first row about a subject. Nothing is stored or raised.
     *
     * @throws dev.watchpost.error.WatchpostException if the query is refused, fails or takes longer than 30 seconds
     */
    Optional<JsonNode> rowAbout(Object subject, WatchQuery query);

    /** Whether the host's look-up says that there is no such subject; false if there is no look-up, or it fails. */
    boolean isUnknownToHost(Object subject);

    /** The triggers that are overdue now. */
    List<SilentTrigger> silentTriggers();

    /** For each agent whose runs have been failing, how many have failed in a row. */
    Map<String, Integer> failureStreaks();

    /** The webhook requests refused in the last day, as one entry for each endpoint, cause and hour. */
    List<TrailEntry> refusedRequests();

    /** The audit's entries on agents and workflows that still have no file, and on edits that deploys overwrote in the last week. */
    List<AuditEntry> deployConcerns();

    /** Records for every node that a console's session has ended, until it would have expired anyway. */
    void signOut(String sessionId, Instant expires);

    /** Whether {@link #signOut} has ended this session. */
    boolean hasSignedOut(String sessionId);

    /** The audit's newest 1,000 entries on what deploys and rollbacks did. */
    List<AuditEntry> deploys();

    /** The breakers that are open, by name. */
    List<Breaker> breakers();

    /** The newest 1,000 episodes that have not cleared. */
    List<Episode> episodes();

    /** The tools that agents may list. */
    List<Tool> tools();

    /**
     * Records a change that was made outside Watchpost, which records its own. The record is kept until the tenant is erased.
     *
     * @param agent the slug of the agent or workflow concerned, if one is
     */
    void record(String author, String action, String target, @Nullable String agent);

    /**
     * What people, deploys and the host have changed, newest first. It can be filtered by agent. An entry is written in
     * its change's transaction, or just after a change to the host's own ledger, memory or skills.
     */
    Page<AuditEntry> audit(Query query);
}
