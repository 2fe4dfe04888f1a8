package dev.watchpost.web.console;

import dev.watchpost.TenantScope;
import dev.watchpost.backtest.Backtest;
import java.time.Instant;

/** A backtest that an operator has started, as a {@link Backtester} gets it. Hosts read these; they do not implement them. */
public interface BacktestRequest {
    /** Whose it is. */
    TenantScope tenant();

    /** The backtest, which has its agents, period, zone, cap and progress already. */
    Backtest.Builder backtest();

    /** The start of that period. */
    Instant from();

    /** Its end. */
    Instant to();
}
