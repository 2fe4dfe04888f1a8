package dev.watchpost.web.console;

import dev.watchpost.backtest.BacktestReport;

/** Runs the backtests that operators start, for a host that can supply its past. It is called on a thread of the console's. */
@FunctionalInterface
public interface Backtester {
    /**
     * Gives the backtest the host's {@code data} and {@code events} or {@code replay}, runs it, and closes what it opened.
     *
     * @return what {@code request.tenant().backtests().run(request.backtest().build())} returns
     */
    BacktestReport run(BacktestRequest request);
}
