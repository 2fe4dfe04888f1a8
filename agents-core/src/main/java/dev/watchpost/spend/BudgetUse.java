package dev.watchpost.spend;

import java.math.BigDecimal;

/** How much of one limit is used. Hosts read these; they do not implement them. */
public interface BudgetUse {
    /** The slug of the agent or workflow; empty for the tenant's own limit. */
    String owner();

    /** What the limit is counted over. */
    Budget.Period period();

    /** The most that may be spent. */
    BigDecimal limit();

    /** What was spent this month or in all, as the period says. Calls under way are left out. */
    BigDecimal spent();
}
