package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Compares JSON scalars by value, whatever Java type a number was parsed into. */
final class Scalars {
    private static final int DIGITS_OF_A_LONG = 19;

    private Scalars() {}

    /** An object that equals the key of every equal scalar; null for what equals nothing, such as an object. */
    static @Nullable Object key(JsonNode value) {
        String text = value.textValue();
        if (text != null) {
            return text;
        }
        if (value.isInt() || value.isLong()) {
            return value.longValue();
        }
        if (value.isBoolean()) {
            return value.booleanValue();
        }
        BigDecimal number = number(value);
        return number == null ? null : key(number);
    }

    static Object key(BigDecimal number) {
        BigDecimal plain = number.stripTrailingZeros();
        boolean isLong = plain.scale() <= 0
                && plain.precision() - (long) plain.scale() <= DIGITS_OF_A_LONG
                && plain.toBigInteger().bitLength() < Long.SIZE;
        return isLong ? Long.valueOf(plain.longValue()) : plain;
    }

    /** The value as it was written, if it is a finite number. */
    static @Nullable BigDecimal number(JsonNode value) {
        if (value.isDouble() || value.isFloat()) {
            return Double.isFinite(value.doubleValue()) ? new BigDecimal(value.asText()) : null;
        }
        return value.isNumber() ? value.decimalValue() : null;
    }
}
