package dev.watchpost.time.internal;

import dev.watchpost.error.InvalidInputException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/** The days of a report, from the first to the last inclusive. */
public record Days(LocalDate first, LocalDate last, ZoneId zone) {
    public Days {
        if (last.isBefore(first)) {
            throw new InvalidInputException("last", "must not be before " + first);
        }
        if (first.getYear() < 1 || last.getYear() > 9999) {
            throw new InvalidInputException("", "the days must be in the years 1 to 9999");
        }
    }

    public Instant from() {
        return first.atStartOfDay(zone).toInstant();
    }

    /** The first instant after them. */
    public Instant until() {
        return last.plusDays(1).atStartOfDay(zone).toInstant();
    }
}
