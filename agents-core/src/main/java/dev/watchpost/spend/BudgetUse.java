package dev.watchpost.spend;

import java.math.BigDecimal;

/**
 * How much of one limit is used.
 *
 * @param owner the slug of the agent or workflow; empty for the tenant's own limit
 * @param spent this month or in all, as the period says; calls under way are left out
 */
public record BudgetUse(String owner, Budget.Period period, BigDecimal limit, BigDecimal spent) {}
