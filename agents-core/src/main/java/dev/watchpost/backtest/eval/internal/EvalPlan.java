package dev.watchpost.backtest.eval.internal;

import dev.watchpost.agent.Agent;
import dev.watchpost.backtest.eval.Eval;
import dev.watchpost.backtest.eval.Scorer;
import dev.watchpost.store.Store;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The inside of an {@link Eval}.
 *
 * @param cap null for the default
 */
public record EvalPlan(
        Supplier<? extends Store> scratch,
        List<Case> cases,
        Map<String, Agent> agents,
        Map<String, Scorer> scorers,
        Map<String, Judge> judges,
        @Nullable BigDecimal cap,
        DoubleConsumer progress)
        implements Eval {}
