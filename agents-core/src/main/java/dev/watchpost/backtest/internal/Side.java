package dev.watchpost.backtest.internal;

import dev.watchpost.backtest.BacktestReport;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** One version's part of a report. */
public record Side(
        List<String> agents,
        List<Sent> sent,
        long runs,
        long modelRuns,
        long modelCalls,
        long failedRuns,
        Optional<BigDecimal> cost)
        implements BacktestReport.Outcome {
    @Override
    public List<BacktestReport.Entry> alerts() {
        return List.copyOf(sent.stream().filter(Sent::isAlert).toList());
    }

    @Override
    public List<BacktestReport.Entry> digests() {
        return List.copyOf(sent.stream().filter(message -> !message.isAlert()).toList());
    }
}
