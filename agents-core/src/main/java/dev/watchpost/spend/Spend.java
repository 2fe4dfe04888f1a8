package dev.watchpost.spend;

import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;

/**
 * What one tenant has spent. Erasing a subject removes none of it, and {@code historyRetention} removes only the
 * records, never a day's totals. Days and months are those of the runtime's billing zone. Thread-safe. Hosts use this;
 * they do not implement it.
 */
public interface Spend {
    /** One entry for each day and agent that had a call, from the first day to the last inclusive, oldest first. */
    List<DailySpend> byDay(LocalDate first, LocalDate last);

    /** The record of each attempt that began in the month and has ended, newest first. They can be filtered by agent and run. */
    Page<UsageRecord> records(YearMonth month, Query query);

    /** How much is used of each monthly and total limit: the tenant's first, then those of its agents and workflows. */
    List<BudgetUse> budgets();
}
