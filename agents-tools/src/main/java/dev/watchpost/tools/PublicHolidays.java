package dev.watchpost.tools;

import de.focus_shift.jollyday.core.CalendarHierarchy;
import de.focus_shift.jollyday.core.Holiday;
import de.focus_shift.jollyday.core.HolidayManager;
import de.focus_shift.jollyday.core.HolidayType;
import de.focus_shift.jollyday.core.ManagerParameters;
import dev.watchpost.error.InvalidInputException;
import java.time.LocalDate;
import java.time.Year;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One region's holidays, from Jollyday. It is the only class that needs that library. Thread-safe. */
final class PublicHolidays {
    private final HolidayManager manager;
    private final String[] region;
    private final ConcurrentMap<Integer, Set<LocalDate>> byYear = new ConcurrentHashMap<>();

    PublicHolidays(String country, String... region) {
        this.region = Stream.of(region).map(PublicHolidays::code).toArray(String[]::new);
        if (HolidayManager.getSupportedCalendarCodes().stream().noneMatch(code(country)::equalsIgnoreCase)) {
            throw new InvalidInputException(
                    "holidays", "there is no calendar for '" + country + "'; give a code such as US");
        }
        manager = HolidayManager.getInstance(ManagerParameters.create(code(country)));
        // The library answers for the whole country when it does not know a region.
        CalendarHierarchy level = manager.getCalendarHierarchy();
        for (String part : this.region) {
            Map<String, CalendarHierarchy> known = level.getChildren();
            level = known.get(part);
            if (level == null) {
                throw new InvalidInputException(
                        "holidays", "the region '" + part + "' is not one of " + new TreeSet<>(known.keySet()));
            }
        }
    }

    boolean contains(LocalDate date) {
        // New Year's Day may be observed in the year before, and a holiday of late December in the year after.
        return IntStream.rangeClosed(date.getYear() - 1, date.getYear() + 1)
                .anyMatch(year -> byYear.computeIfAbsent(year, this::load).contains(date));
    }

    private Set<LocalDate> load(int year) {
        return manager.getHolidays(Year.of(year), region).stream()
                .filter(holiday -> holiday.getType() != HolidayType.OBSERVANCE)
                .map(Holiday::getDate)
                .collect(Collectors.toUnmodifiableSet());
    }

    private static String code(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }
}
