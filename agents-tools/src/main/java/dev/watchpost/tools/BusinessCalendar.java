package dev.watchpost.tools;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.time.BusinessDays;
import dev.watchpost.tool.Tool;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Which dates are working days, in one time zone. Immutable and thread-safe. */
public final class BusinessCalendar implements BusinessDays {
    /** The most business days that can be added or subtracted at once. */
    public static final int MAX_DAYS = 10_000;

    private final ZoneId zone;
    private final Set<DayOfWeek> weekend;
    private final Predicate<LocalDate> holidays;

    private BusinessCalendar(ZoneId zone, Set<DayOfWeek> weekend, Predicate<LocalDate> holidays) {
        this.zone = zone;
        this.weekend = weekend;
        this.holidays = holidays;
    }

    /** Monday to Friday, with no holidays. */
    public static BusinessCalendar of(ZoneId zone) {
        return new BusinessCalendar(
                requireNonNull(zone, "zone"), Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY), unused -> false);
    }

    /** This calendar with other days of rest. */
    public BusinessCalendar withWeekend(DayOfWeek... days) {
        Set<DayOfWeek> rest = Set.copyOf(List.of(days));
        if (rest.size() == DayOfWeek.values().length) {
            throw new InvalidInputException("weekend", "must leave a working day");
        }
        return new BusinessCalendar(zone, rest, holidays);
    }

    /**
     * This calendar, also closed on a country's public and bank holidays, on the days when they are observed. Needs
     * {@code de.focus-shift:jollyday-jackson}, which the host adds.
     *
     * @param country an ISO 3166 code such as {@code US}, or a market such as {@code NYSE}
     * @param region subdivisions from the largest down, such as {@code NY}
     * @throws InvalidInputException if the library is missing, or knows no such country or region
     */
    public BusinessCalendar withHolidays(String country, String... region) {
        try {
            return new BusinessCalendar(zone, weekend, holidays.or(new PublicHolidays(country, region)::contains));
        } catch (NoClassDefFoundError e) {
            throw new InvalidInputException("holidays", "add the dependency de.focus-shift:jollyday-jackson");
        }
    }

    /** This calendar, also closed on these dates. */
    public BusinessCalendar withClosedDates(Collection<LocalDate> dates) {
        return new BusinessCalendar(zone, weekend, holidays.or(Set.copyOf(dates)::contains));
    }

    @Override
    public ZoneId zone() {
        return zone;
    }

    @Override
    public boolean isBusinessDay(LocalDate date) {
        return !weekend.contains(date.getDayOfWeek()) && !holidays.test(date);
    }

    /** The business dates after {@code from}, up to and including {@code to}; negative if {@code to} is the earlier. */
    public int between(LocalDate from, LocalDate to) {
        return to.isBefore(from)
                ? -between(to, from)
                : (int) from.plusDays(1)
                        .datesUntil(to.plusDays(1))
                        .filter(this::isBusinessDay)
                        .count();
    }

    /**
     * The business date that many after this date, or before it if negative. Zero gives the date itself.
     *
     * @throws InvalidInputException beyond {@link #MAX_DAYS}
     */
    public LocalDate plus(LocalDate date, int days) {
        if (days < -MAX_DAYS || days > MAX_DAYS) {
            throw new InvalidInputException("days", "must be from -" + MAX_DAYS + " to " + MAX_DAYS);
        }
        LocalDate result = date;
        for (int left = Math.abs(days); left > 0; ) {
            result = result.plusDays(Integer.signum(days));
            left -= isBusinessDay(result) ? 1 : 0;
        }
        return result;
    }

    /**
     * The instant before which a thing must have been opened to be at least this many business days old, where its age
     * is {@link #between} its opening date and today.
     */
    public Instant businessDaysAgo(int days, Instant now) {
        if (days < 0) {
            throw new InvalidInputException("days", "must not be negative");
        }
        // Counting back from tomorrow makes today the first day, if it is a business day.
        return plus(LocalDate.ofInstant(now, zone).plusDays(1), -days)
                .atStartOfDay(zone)
                .toInstant();
    }

    /** The {@code business_days} tool on this calendar. */
    public Tool tool() {
        return new BusinessDaysTool(this).tool();
    }
}
