package dev.watchpost.spend;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import dev.watchpost.spend.internal.Money;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The most that an agent, a workflow or a tenant may spend on model calls. Immutable, and equal by content. A wither
 * throws {@link InvalidInputException} for an amount that is negative, above a billion or has more than nine decimals.
 */
public final class Budget {
    /** What a limit is counted over. In lower case, these are the keys of {@code budget} in a file. */
    public enum Period {
        /** Each run by itself. A workflow's run counts all its steps. */
        PER_RUN,
        /** Each calendar month. */
        PER_MONTH,
        /** All time, as for a trial or prepaid credit. */
        TOTAL
    }

    private static final Budget NONE = new Budget(Map.of());

    private final Map<Period, BigDecimal> limits;

    private Budget(Map<Period, BigDecimal> limits) {
        this.limits = limits;
    }

    /** No limit at all. */
    public static Budget none() {
        return NONE;
    }

    /** This budget with a limit for a period. Zero allows no call that costs anything. */
    public Budget with(Period period, BigDecimal limit) {
        Map<Period, BigDecimal> changed = new EnumMap<>(Period.class);
        changed.putAll(limits);
        changed.put(period, Money.checked(Text.name(period), limit));
        return new Budget(Collections.unmodifiableMap(changed));
    }

    /** The same from a decimal as text, such as {@code with(PER_RUN, "0.50")}. */
    public Budget with(Period period, String limit) {
        return with(period, Money.parse(Text.name(period), limit));
    }

    /** The limits that are set, shortest period first. */
    public Map<Period, BigDecimal> limits() {
        return limits;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Budget that && limits.equals(that.limits);
    }

    @Override
    public int hashCode() {
        return limits.hashCode();
    }

    @Override
    public String toString() {
        return "Budget" + limits;
    }
}
