package dev.watchpost.web.console;

import dev.watchpost.TenantScope;
import dev.watchpost.backtest.Backtest;
import dev.watchpost.backtest.BacktestReport;
import java.time.Instant;

/** Runs the backtests that operators start, for a host that can supply its past. It is called on a thread of the console's. */
@FunctionalInterface
public interface Backtester {
    /**
     * Gives the backtest the host's {@code data} and {@code events} or {@code replay}, runs it, and closes what it opened.
     *
     * @param backtest has its agents, period, zone, cap and progress already
     * @param from the start of that period
     * @param to its end
     * @return what {@code tenant.backtests().run(backtest.build())} returns
     */
    BacktestReport run(TenantScope tenant, Backtest.Builder backtest, Instant from, Instant to);
}
