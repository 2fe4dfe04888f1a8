package dev.watchpost.spend;

import dev.watchpost.model.Usage;
import java.math.BigDecimal;
import java.time.LocalDate;

/**
 * What one agent's model calls came to on one day, as a workflow's steps or otherwise.
 *
 * @param calls attempts, failed ones included
 * @param usage the tokens that providers reported
 * @param estimated the part of the cost that is a worst case rather than reported
 */
public record DailySpend(LocalDate day, String agent, long calls, Usage usage, BigDecimal cost, BigDecimal estimated) {}
