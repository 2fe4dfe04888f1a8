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
    /**
     * What one day came to.
     *
     * @param runs those that ended on it, failed ones included; a run is no longer counted once retention has passed it
     * @param alerts those raised on it and posted
     */
    record Day(LocalDate date, long runs, long failedRuns, long alerts) {}

    /** The tenant's own share of the work that {@code Health} counts over all tenants. */
    record Workload(long queuedRuns, long runningRuns, long waitingMessages) {}

    /** A trigger that has not fired within its {@code expect_every}. */
    record SilentTrigger(String agent, String trigger, Instant since) {}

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
     * Records that a person changed something. The record is kept until the tenant is erased.
     *
     * @param agent the slug of the agent or workflow concerned, if one is
     */
    void record(String author, String action, String target, @Nullable String agent);

    /** What people have changed, newest first. It can be filtered by agent. */
    Page<AuditEntry> audit(Query query);
}
