package dev.watchpost.backtest.eval;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.Agent;
import dev.watchpost.backtest.Backtest;
import dev.watchpost.backtest.eval.internal.Case;
import dev.watchpost.backtest.eval.internal.EvalPlan;
import dev.watchpost.backtest.eval.internal.Judge;
import dev.watchpost.backtest.eval.internal.StandardScorers;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.spend.internal.Money;
import dev.watchpost.store.Store;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Which agents to score, on which cases, and how. Give it to {@link Evals#run}. Immutable. */
public sealed interface Eval permits EvalPlan {
    /**
     * Starts describing an eval.
     *
     * @param scratch gives a new, empty store on each call, as {@code JdbcStore::temporary} does
     */
    static Builder builder(Supplier<? extends Store> scratch, EvalSet cases) {
        return new Builder(scratch, cases);
    }

    /**
     * Describes an {@link Eval}. Every eval has the scores {@code completed}, {@code same_queries}, {@code precision},
     * {@code recall} and {@code silence}. Not thread-safe.
     */
    final class Builder {
        private final Supplier<? extends Store> scratch;
        private final EvalSet cases;
        private final Map<String, Scorer> scorers = new LinkedHashMap<>(StandardScorers.all());
        private final Map<String, Judge> judges = new LinkedHashMap<>();
        private List<Agent> agents = List.of();
        private DoubleConsumer progress = share -> {};
        private @Nullable BigDecimal cap;

        private Builder(Supplier<? extends Store> scratch, EvalSet cases) {
            this.scratch = scratch;
            this.cases = cases;
        }

        /** Sets the agents. Each case goes to the one with its slug. They need not be stored. */
        public Builder agents(Collection<? extends Agent> agents) {
            this.agents = List.copyOf(agents);
            return this;
        }

        /** Adds a score, under a name that no other has. */
        public Builder scorer(String name, Scorer scorer) {
            scorers.put(unused(name), scorer);
            return this;
        }

        /** Adds a score that the runtime's default model gives each case by a rubric. */
        public Builder judge(String name, String rubric) {
            judges.put(unused(name), Judge.of(rubric, null));
            return this;
        }

        /** Adds a score that one of the runtime's named models gives each case by a rubric. */
        public Builder judge(String name, String rubric, String model) {
            judges.put(unused(name), Judge.of(rubric, model));
            return this;
        }

        /** Sets the most that agents and judges may spend together, as {@link Backtest.Builder#spendingCap} does. */
        public Builder spendingCap(BigDecimal cap) {
            this.cap = Money.checked("spendingCap", cap);
            return this;
        }

        /** Is told what share of the cases has been scored, from 0 to 1. An exception from it ends the eval. */
        public Builder progress(DoubleConsumer listener) {
            this.progress = requireNonNull(listener, "listener");
            return this;
        }

        /** The eval, or {@link InvalidInputException} if a case is for an agent that was not given. */
        public Eval build() {
            Map<String, Agent> bySlug = new HashMap<>();
            agents.forEach(agent -> bySlug.put(agent.definition().slug(), agent));
            if (bySlug.size() < agents.size()) {
                throw new InvalidInputException("agents", "two have the same slug; score one version at a time");
            }
            List<Case> read = cases.cases().stream().map(Case::read).toList();
            for (Case frozen : read) {
                if (!bySlug.containsKey(frozen.agent())) {
                    throw new InvalidInputException(
                            "case " + frozen.id(), "is for the agent '" + frozen.agent() + "', which was not given");
                }
            }
            return new EvalPlan(
                    scratch, read, bySlug, new LinkedHashMap<>(scorers), new LinkedHashMap<>(judges), cap, progress);
        }

        private String unused(String name) {
            if (scorers.containsKey(name) || judges.containsKey(name)) {
                throw new InvalidInputException("score '" + name + "'", "is there already");
            }
            return name;
        }
    }
}
