package dev.watchpost.spend.internal;

import java.time.Instant;
import java.time.LocalDate;

/**
 * Money held for an attempt that is under way.
 *
 * @param day the day that the attempt counts towards, even if it ends on the next
 * @param nanos its worst case; 0 if the model is not priced
 */
public record Reservation(
        String id,
        Payer payer,
        String model,
        String provider,
        Instant startedAt,
        LocalDate day,
        boolean priced,
        long nanos) {}
