package dev.watchpost.time;

import java.time.LocalDate;
import java.time.ZoneId;

/** Says which dates people work on. {@code BusinessCalendar} in agents-tools is one. Implementations are thread-safe. */
public interface BusinessDays {
    /** The zone in which an instant has its date. */
    ZoneId zone();

    /** Whether the date is neither weekend nor holiday. */
    boolean isBusinessDay(LocalDate date);
}
