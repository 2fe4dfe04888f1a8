package dev.watchpost.spend;

import dev.watchpost.model.Usage;
import java.math.BigDecimal;
import java.time.LocalDate;

/**
 * What one agent's model calls came to on one day, as a workflow's steps or otherwise.
 * Hosts read these; they do not implement them.
 */
public interface DailySpend {
    /** The day, in the billing zone. */
    LocalDate day();

    /** The agent's slug. */
    String agent();

    /** How many attempts there were, failed ones included. */
    long calls();

    /** The tokens that providers reported. */
    Usage usage();

    /** What the calls cost. */
    BigDecimal cost();

    /** The part of the cost that is a worst case rather than reported. */
    BigDecimal estimated();
}
