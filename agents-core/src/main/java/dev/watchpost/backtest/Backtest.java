package dev.watchpost.backtest;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.Agent;
import dev.watchpost.backtest.internal.Plan;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.spend.internal.Money;
import dev.watchpost.store.Store;
import dev.watchpost.trigger.Event;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Which agents to try, on which period. Give it to {@link Backtests#run}. Immutable. */
public sealed interface Backtest permits Plan {
    /**
     * Starts describing a backtest.
     *
     * @param scratch gives a new, empty store on each call, as {@code JdbcStore::temporary} does
     */
    static Builder builder(Supplier<? extends Store> scratch) {
        return new Builder(scratch);
    }

    /** Describes a {@link Backtest}. The agents and the period are required. Not thread-safe. */
    final class Builder {
        private static final Duration LONGEST_PERIOD = Duration.ofDays(36_525);

        private final Supplier<? extends Store> scratch;
        private List<Agent> agents = List.of();
        private @Nullable List<Agent> against;
        private @Nullable Instant from;
        private @Nullable Instant to;
        private ZoneId zone = ZoneId.of("UTC");
        private @Nullable Consumer<Timeline> replay;
        private @Nullable PastData data;
        private DoubleConsumer progress = share -> {};
        private boolean withMemory;
        private @Nullable BigDecimal cap;

        private Builder(Supplier<? extends Store> scratch) {
            this.scratch = scratch;
        }

        /** Sets the agents to try. They need not be stored, and they run whatever their status. */
        public Builder agents(Collection<? extends Agent> agents) {
            this.agents = List.copyOf(agents);
            return this;
        }

        /** Sets the versions to compare with, usually the current ones. An alert that only they raise is lost. */
        public Builder against(Collection<? extends Agent> agents) {
            this.against = List.copyOf(agents);
            return this;
        }

        /** Sets the period, of at most a hundred years. Events at either end belong to it. */
        public Builder period(Instant from, Instant to) {
            if (to.isBefore(from)) {
                throw new InvalidInputException("period", "ends at " + to + ", before it starts at " + from);
            }
            if (Duration.between(from, to).compareTo(LONGEST_PERIOD) > 0) {
                throw new InvalidInputException("period", "is longer than a hundred years");
            }
            this.from = from;
            this.to = to;
            return this;
        }

        /** Sets the zone whose days the report counts by; UTC by default. */
        public Builder zone(ZoneId zone) {
            this.zone = zone;
            return this;
        }

        /** Replays these events, in any order but each with its time, in place of those that the store received. */
        public Builder events(Collection<Event> events) {
            if (events.stream().anyMatch(event -> event.time().isEmpty())) {
                throw new InvalidInputException("events", "must each have a time; see Event.withTime");
            }
            List<Event> inOrder = events.stream()
                    .sorted(Comparator.comparing(event -> event.time().orElseThrow()))
                    .toList();
            return replay(timeline -> inOrder.forEach(timeline::publish));
        }

        /** Has the host publish the period's events itself, oldest first. It must let the timeline's exceptions pass. */
        public Builder replay(Consumer<Timeline> replay) {
            this.replay = replay;
            return this;
        }

        /** Sets the data as it was. By default queries read the runtime's data as it is, and the report warns of that. */
        public Builder data(PastData data) {
            this.data = data;
            return this;
        }

        /** Starts each agent with a copy of what it remembers today. By default it remembers nothing. */
        public Builder withMemory() {
            this.withMemory = true;
            return this;
        }

        /**
         * Sets the most that both versions together may spend on models, in the currency of the runtime's prices. Every
         * model that is used then needs a price. By default the cap is 10, and binds the models that have one.
         */
        public Builder spendingCap(BigDecimal cap) {
            this.cap = Money.checked("spendingCap", cap);
            return this;
        }

        /** Is told what share of the period has been played, from 0 to 1. An exception from it ends the backtest. */
        public Builder progress(DoubleConsumer listener) {
            this.progress = requireNonNull(listener, "listener");
            return this;
        }

        /** The backtest, or {@link InvalidInputException} if the period is missing. */
        public Backtest build() {
            if (from == null || to == null) {
                throw new InvalidInputException("period", "is required");
            }
            if (agents.isEmpty()) {
                throw new InvalidInputException("agents", "are required: there is none to try");
            }
            return new Plan(scratch, agents, against, from, to, zone, replay, data, withMemory, cap, progress);
        }
    }
}
