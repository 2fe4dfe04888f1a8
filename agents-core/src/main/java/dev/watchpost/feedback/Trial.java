package dev.watchpost.feedback;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.backtest.eval.EvalSet;
import dev.watchpost.spend.internal.Money;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A definition to try before it is saved or deployed. Give it to {@link Feedback#tryOut}. Immutable. */
public final class Trial {
    private final AgentDefinition changed;
    private final @Nullable EvalSet cases;
    private final @Nullable BigDecimal spendingCap;

    private Trial(AgentDefinition changed, @Nullable EvalSet cases, @Nullable BigDecimal spendingCap) {
        this.changed = changed;
        this.cases = cases;
        this.spendingCap = spendingCap;
    }

    /** Tries a definition on the stored feedback of the agent with its slug. */
    public static Trial of(AgentDefinition changed) {
        return new Trial(requireNonNull(changed, "changed"), null, null);
    }

    /** This trial on cases that {@link Feedback#cases} gave, as from a file in a build. Other agents' are passed over. */
    public Trial withCases(EvalSet cases) {
        return new Trial(changed, requireNonNull(cases, "cases"), spendingCap);
    }

    /** This trial with the most that it may spend. By default that is 10; a cap that is set refuses a model with no price. */
    public Trial withSpendingCap(BigDecimal cap) {
        return new Trial(changed, cases, Money.checked("spendingCap", cap));
    }

    /** The definition on trial. */
    public AgentDefinition changed() {
        return changed;
    }

    /** Empty for the stored feedback. */
    public Optional<EvalSet> cases() {
        return Optional.ofNullable(cases);
    }

    /** Empty for the default. */
    public Optional<BigDecimal> spendingCap() {
        return Optional.ofNullable(spendingCap);
    }
}
