package dev.watchpost.backtest.internal;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.Agent;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ModelException;
import dev.watchpost.spend.Price;
import dev.watchpost.spend.internal.Money;
import dev.watchpost.spend.internal.WorstCase;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One limit on what several scratch runtimes spend together, which a budget in any one of their stores could not be. A
 * call is made only if its worst case fits. They work on one thread.
 */
public final class SpendingCap {
    private static final BigDecimal DEFAULT = BigDecimal.TEN;

    private final Live live;
    private final @Nullable BigDecimal chosen;
    private final BigDecimal limit;
    private final Set<String> unpriced = new TreeSet<>();
    private BigDecimal spent = BigDecimal.ZERO;
    private boolean reached;

    /** @param chosen null for the default, which lets models with no price pass */
    public SpendingCap(Live live, @Nullable BigDecimal chosen) {
        this.live = live;
        this.chosen = chosen;
        this.limit = requireNonNullElse(chosen, DEFAULT);
    }

    /** Refuses agents that the host's cap could not hold. */
    public void admit(List<Agent> agents) {
        for (Agent agent : agents) {
            for (ChatModel model : live.models(agent)) {
                if (chosen != null && live.price(model.name()).isEmpty()) {
                    throw new InvalidInputException(
                            "spendingCap", "cannot be kept, since the model '" + model.name() + "' has no price");
                }
            }
        }
    }

    public Account newAccount() {
        return new Account();
    }

    /** Whether a call has been refused. */
    public boolean isReached() {
        return reached;
    }

    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (reached) {
            warnings.add("It stopped early, having spent " + money(spent)
                    + ": the next model call could have passed the spending cap of " + money(limit) + ".");
        }
        unpriced.forEach(model ->
                warnings.add("The model '" + model + "' has no price, so its cost is unknown and was not capped."));
        return warnings;
    }

    /** Two decimals, or two digits of a smaller amount. */
    static String money(BigDecimal amount) {
        BigDecimal rounded = amount.compareTo(BigDecimal.ONE) < 0
                ? amount.round(new MathContext(2)).stripTrailingZeros()
                : amount.setScale(2, RoundingMode.HALF_UP);
        return rounded.setScale(Math.max(2, rounded.scale())).toPlainString();
    }

    /** One party's share of the spend. */
    public final class Account {
        private BigDecimal cost = BigDecimal.ZERO;
        private boolean known = true;

        /** Empty once a model with no price has been called. */
        public Optional<BigDecimal> cost() {
            return known ? Optional.of(Money.plain(cost)) : Optional.empty();
        }

        public ChatModel metered(ChatModel model) {
            return new ChatModel() {
                @Override
                public ChatReply chat(ChatRequest request) {
                    return call(model, request);
                }

                @Override
                public String name() {
                    return model.name();
                }

                @Override
                public String provider() {
                    return model.provider();
                }
            };
        }

        private ChatReply call(ChatModel model, ChatRequest request) {
            Optional<Price> price = live.price(model.name());
            BigDecimal charge = price.map(rates -> WorstCase.of(request, rates)).orElse(BigDecimal.ZERO);
            reached |= price.isPresent() && spent.add(charge).compareTo(limit) > 0;
            if (reached) {
                throw new ModelException(ModelException.Kind.PERMANENT, "the spending cap was reached");
            }
            if (price.isEmpty()) {
                known = false;
                unpriced.add(model.name());
            }
            try {
                ChatReply reply = model.chat(request);
                // As in a live run, a model that reports no tokens is charged its worst case.
                if (price.isPresent() && reply.usage().total() > 0) {
                    charge = price.get().cost(reply.usage());
                }
                return reply;
            } catch (ModelException e) {
                charge = e.kind() == ModelException.Kind.IN_DOUBT ? charge : BigDecimal.ZERO;
                throw e;
            } finally {
                cost = cost.add(charge);
                spent = spent.add(charge);
            }
        }
    }
}
