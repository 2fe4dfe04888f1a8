package dev.watchpost.spend.internal;

import dev.watchpost.model.Usage;
import dev.watchpost.spend.DailySpend;
import java.math.BigDecimal;
import java.time.LocalDate;

/** One agent's totals for a day, as the store adds them up. */
public record DailySpendRow(LocalDate day, String agent, long calls, Usage usage, BigDecimal cost, BigDecimal estimated)
        implements DailySpend {}
