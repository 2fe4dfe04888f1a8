package dev.watchpost.spend;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.model.Usage;
import dev.watchpost.spend.internal.Money;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a model charges for a million tokens of each kind. Immutable, and equal by content. */
public final class Price {
    private static final int MILLION_DIGITS = 6;

    private final BigDecimal input;
    private final BigDecimal cacheWrite;
    private final BigDecimal cacheRead;
    private final BigDecimal output;

    private Price(BigDecimal input, BigDecimal cacheWrite, BigDecimal cacheRead, BigDecimal output) {
        this.input = Money.checked("input", input);
        this.cacheWrite = Money.checked("cacheWrite", cacheWrite);
        this.cacheRead = Money.checked("cacheRead", cacheRead);
        this.output = Money.checked("output", output);
    }

    /**
     * A price at which cached tokens cost the same as other input.
     *
     * @throws InvalidInputException if an amount is negative, above a billion or has more than nine decimals
     */
    public static Price perMillion(BigDecimal input, BigDecimal output) {
        return new Price(input, input, input, output);
    }

    /** The same from decimals as text, such as {@code perMillion("3", "15")}. */
    public static Price perMillion(String input, String output) {
        return perMillion(Money.parse("input", input), Money.parse("output", output));
    }

    /** This price with other rates for a million tokens written to the provider's cache, and read from it. */
    public Price withCache(BigDecimal write, BigDecimal read) {
        return new Price(input, write, read, output);
    }

    /** The same from decimals as text. */
    public Price withCache(String write, String read) {
        return withCache(Money.parse("cacheWrite", write), Money.parse("cacheRead", read));
    }

    /** What these tokens cost, with no rounding. */
    public BigDecimal cost(Usage usage) {
        return Money.plain(input.multiply(BigDecimal.valueOf(usage.input()))
                .add(cacheWrite.multiply(BigDecimal.valueOf(usage.cacheWrite())))
                .add(cacheRead.multiply(BigDecimal.valueOf(usage.cacheRead())))
                .add(output.multiply(BigDecimal.valueOf(usage.output())))
                .movePointLeft(MILLION_DIGITS));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Price that && rates().equals(that.rates());
    }

    @Override
    public int hashCode() {
        return rates().hashCode();
    }

    @Override
    public String toString() {
        return "Price[input " + input + ", cache write " + cacheWrite + ", cache read " + cacheRead + ", output "
                + output + "]";
    }

    private List<BigDecimal> rates() {
        return List.of(input, cacheWrite, cacheRead, output);
    }
}
