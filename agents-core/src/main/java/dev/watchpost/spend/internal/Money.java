package dev.watchpost.spend.internal;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Spelling;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts. The books keep them as whole billionths, which both databases add exactly. */
public final class Money {
    private static final int DECIMALS = 9;
    private static final BigDecimal MOST = BigDecimal.TEN.pow(9);
    private static final Pattern AMOUNT = Pattern.compile(
            "\\p{Sc}?\\h?(-?(?:[0-9]{1,20}(?:_[0-9]{3}){0,4}(?:\\.[0-9]{0,30})?|\\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?)\\h?\\p{Sc}?");

    private Money() {}

    /** An amount as people type it. A comma is refused, since 1,500 is two different amounts in two countries. */
    public static BigDecimal parse(String setting, String text) {
        Matcher amount = AMOUNT.matcher(text.strip());
        if (!amount.matches()) {
            throw new InvalidInputException(
                    setting,
                    "must be an amount such as 0.50 or 1500, with a point for decimals and no comma, not "
                            + Spelling.quote(text));
        }
        return new BigDecimal(amount.group(1).replace("_", ""));
    }

    public static BigDecimal checked(String setting, BigDecimal amount) {
        if (amount.signum() < 0 || amount.compareTo(MOST) > 0) {
            throw new InvalidInputException(setting, "must be from 0 to " + MOST);
        }
        if (amount.stripTrailingZeros().scale() > DECIMALS) {
            throw new InvalidInputException(setting, "must have at most " + DECIMALS + " decimals");
        }
        return plain(amount);
    }

    /** The one spelling of an amount, so that equal amounts are equal objects. */
    public static BigDecimal plain(BigDecimal amount) {
        BigDecimal shortest = amount.stripTrailingZeros();
        return shortest.scale() < 0 ? shortest.setScale(0) : shortest;
    }

    /** Rounded up, and held to what a budget can be, so that no report of usage can overflow. */
    public static long toNanos(BigDecimal amount) {
        return amount.max(BigDecimal.ZERO)
                .min(MOST)
                .setScale(DECIMALS, RoundingMode.CEILING)
                .unscaledValue()
                .longValueExact();
    }

    public static BigDecimal ofNanos(long nanos) {
        return plain(BigDecimal.valueOf(nanos, DECIMALS));
    }

    /** For people: two decimals, or as many as it has. */
    public static String format(long nanos) {
        BigDecimal amount = ofNanos(nanos);
        return amount.setScale(Math.max(2, amount.scale())).toPlainString();
    }
}
