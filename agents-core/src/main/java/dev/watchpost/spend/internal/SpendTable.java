package dev.watchpost.spend.internal;

import dev.watchpost.spend.DailySpend;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;

/** Reservations, usage records, their sums by day, and which notices have been given. Amounts are in billionths. */
public interface SpendTable {
    /** Adds the reservation, and counts it among its run's open calls. */
    void reserve(Reservation reservation);

    List<Reservation> reservations(String tenant);

    /** Turns a reservation into its record, and adds that to its day and its run. */
    void settle(UsageRow record);

    /** Adds to what a run has cost, for a step of it that has ended. */
    void addToRun(String tenant, String runId, long nanos);

    /** What a run's calls have cost, and those of its steps. */
    long spentByRun(String tenant, String runId);

    /** What the agent or workflow with this slug has spent; with an empty one, the whole tenant. */
    long spent(String tenant, String owner, LocalDate first, LocalDate last);

    /** Says whether this is the first notice with the key. */
    boolean firstNotice(String tenant, String key);

    List<DailySpend> byDay(String tenant, LocalDate first, LocalDate last);

    Page<UsageRow> records(String tenant, YearMonth month, Query query);
}
