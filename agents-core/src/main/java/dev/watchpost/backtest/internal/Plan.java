package dev.watchpost.backtest.internal;

import dev.watchpost.agent.Agent;
import dev.watchpost.backtest.Backtest;
import dev.watchpost.backtest.PastData;
import dev.watchpost.backtest.Timeline;
import dev.watchpost.store.Store;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The inside of a {@link Backtest}.
 *
 * @param replay null for the stored events
 * @param data null for the runtime's own
 * @param cap null for the default
 */
public record Plan(
        Supplier<? extends Store> scratch,
        List<Agent> agents,
        @Nullable List<Agent> against,
        Instant from,
        Instant to,
        ZoneId zone,
        @Nullable Consumer<Timeline> replay,
        @Nullable PastData data,
        boolean withMemory,
        @Nullable BigDecimal cap,
        DoubleConsumer progress)
        implements Backtest {}
