package dev.watchpost.operations;

import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.tool.Tool;
import dev.watchpost.trail.TrailEntry;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One tenant, as its operators see it. Thread-safe. Hosts use this; they do not implement it. */
public interface Operations {
    /** What one day came to. */
    interface Day {
        /** The day. */
        LocalDate date();

        /** The runs that ended on it, failed ones included.  */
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

    /** A trigger that has not fired within its {@code expect_every}. */
    interface SilentTrigger {
        /** The slug of its agent or workflow. */
        String agent();

        /** The trigger's key. */
        String trigger();

        /** Since when it has been silent. */
        Instant since();
    }

    /** Today and the days before it, oldest first: from 1 to 366 in all. */
    List<Day> days(int count, ZoneId zone);

    /** The work that has not ended. */
    Workload workload();

    /** The triggers that are overdue now. */
    List<SilentTrigger> silentTriggers();

    /** For each agent whose runs have been failing, how many have failed in a row. */
    Map<String, Integer> failureStreaks();

    /** The webhook requests refused in the last day, as one entry for each endpoint, cause and hour. */
    List<TrailEntry> refusedRequests();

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
