package dev.watchpost.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.tool.ToolResult;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusinessCalendarTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");
    private static final BusinessCalendar WEEKDAYS = BusinessCalendar.of(NEW_YORK);

    @ParameterizedTest
    @CsvSource({
        "2026-03-16T13:00:00Z, 1, 2026-03-16T04:00:00Z",
        "2026-03-16T13:00:00Z, 2, 2026-03-13T04:00:00Z",
        "2026-03-15T13:00:00Z, 1, 2026-03-13T04:00:00Z",
        "2026-03-17T03:59:00Z, 1, 2026-03-16T04:00:00Z",
        "2026-03-16T13:00:00Z, 10, 2026-03-03T05:00:00Z",
        "2026-03-16T13:00:00Z, 0, 2026-03-17T04:00:00Z"
    })
    void daysAgoIsAMidnightInTheCalendarsZone(Instant now, int days, Instant cutoff) {
        assertThat(WEEKDAYS.businessDaysAgo(days, now)).isEqualTo(cutoff);
    }

    @Property(seed = "1", tries = 500)
    void theCutoffIsExactlyWhereTheAgeIsReached(
            @ForAll @IntRange(max = 24 * 400) int hour, @ForAll @IntRange(min = 1, max = 40) int days) {
        BusinessCalendar calendar =
                WEEKDAYS.withClosedDates(List.of(LocalDate.of(2026, 4, 3), LocalDate.of(2026, 4, 6)));
        Instant now = Instant.parse("2026-01-01T00:00:00Z").plus(Duration.ofHours(hour));
        LocalDate today = LocalDate.ofInstant(now, NEW_YORK);

        Instant cutoff = calendar.businessDaysAgo(days, now);

        assertThat(calendar.between(LocalDate.ofInstant(cutoff.minusSeconds(1), NEW_YORK), today))
                .isEqualTo(days);
        assertThat(calendar.between(LocalDate.ofInstant(cutoff, NEW_YORK), today))
                .isEqualTo(days - 1);
    }

    @ParameterizedTest
    @CsvSource({"2026-11-26, false", "2026-07-03, false", "2021-12-31, false", "2026-07-02, true"})
    void holidaysCountOnTheDayTheyAreObserved(LocalDate date, boolean open) {
        assertThat(WEEKDAYS.withHolidays("US").isBusinessDay(date)).isEqualTo(open);
    }

    @Test
    void aRegionHasItsOwnHolidaysAndAnUnknownOneIsRefused() {
        LocalDate epiphany = LocalDate.of(2026, 1, 6);

        assertThat(WEEKDAYS.withHolidays("de").isBusinessDay(epiphany)).isTrue();
        assertThat(WEEKDAYS.withHolidays("DE", "BY").isBusinessDay(epiphany)).isFalse();
        assertThatThrownBy(() -> WEEKDAYS.withHolidays("DE", "Bavaria"))
                .hasMessageContaining("'bavaria' is not one of");
        assertThatThrownBy(() -> WEEKDAYS.withHolidays("Atlantis")).hasMessageContaining("no calendar for 'Atlantis'");
    }

    @Test
    void theWeekendCanMoveButNotFillTheWeek() {
        assertThat(WEEKDAYS.withWeekend(DayOfWeek.FRIDAY, DayOfWeek.SATURDAY).plus(LocalDate.of(2026, 3, 12), 1))
                .isEqualTo("2026-03-15");
        assertThatThrownBy(() -> WEEKDAYS.withWeekend(DayOfWeek.values())).isInstanceOf(InvalidInputException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"from": "2026-03-13"}                     | "business_days":1,
            {"from": "2026-03-13 02:00:00"}            | "business_days":2,
            {"from": "2026-03-13 02:00:00-04"}         | "business_days":1,
            {"from": " 2026-03-13T02:00:00.5Z "}       | "business_days":2,
            {"from": "2026-03-16", "to": "2026-03-09"} | "business_days":-5,
            {"add": -1}                                | "to":"2026-03-13"
            {"from": "2026-03-14", "add": 1}           | "to":"2026-03-16"
            {"from": "03/04/2026"}                     | from: must be a real date
            {"to": "2026-02-30"}                       | to: must be a real date
            {"from": "+99999-01-01"}                   | from: must be in the years
            {"add": -2147483648}                       | must be from -10000
            {"to": "2026-03-09", "add": 1}             | not both
            """)
    void theToolAnswersOrNamesTheCause(String arguments, String answer) {
        FakeToolContext monday = FakeToolContext.builder()
                .now(Instant.parse("2026-03-16T13:00:00Z"))
                .build();

        ToolResult result = monday.call(WEEKDAYS.tool(), arguments);

        assertThat(result.content()).contains(answer);
        assertThat(result.error()).isEqualTo(!answer.startsWith("\""));
    }
}
