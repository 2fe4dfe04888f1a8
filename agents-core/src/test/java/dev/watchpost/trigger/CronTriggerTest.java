package dev.watchpost.trigger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.error.InvalidInputException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronTriggerTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            30 1 * * *     | America/New_York    | 2026-11-01T00:00:00Z     | 2026-11-01T05:30:00Z | 2026-11-02T06:30:00Z
            30 1 * * *     | America/New_York    | 2026-11-01T06:10:00Z     | 2026-11-02T06:30:00Z | 2026-11-03T06:30:00Z
            30 2 * * *     | America/New_York    | 2027-03-14T00:00:00Z     | 2027-03-14T07:00:00Z | 2027-03-15T06:30:00Z
            0,30 2,3 * * * | America/New_York    | 2027-03-14T00:00:00Z     | 2027-03-14T07:00:00Z | 2027-03-14T07:30:00Z
            30 * * * *     | America/New_York    | 2027-03-14T06:00:00Z     | 2027-03-14T06:30:00Z | 2027-03-14T07:30:00Z
            0 * * * *      | America/New_York    | 2026-11-01T04:30:00Z     | 2026-11-01T05:00:00Z | 2026-11-01T06:00:00Z
            */15 * * * *   | Europe/London       | 2026-10-25T00:45:00Z     | 2026-10-25T01:00:00Z | 2026-10-25T01:15:00Z
            0 0 * * *      | America/Santiago    | 2026-09-05T12:00:00Z     | 2026-09-06T04:00:00Z | 2026-09-07T03:00:00Z
            15 2 * * *     | Australia/Lord_Howe | 2026-10-03T00:00:00Z     | 2026-10-03T15:30:00Z | 2026-10-04T15:15:00Z
            0 9 * * 1-5    | America/New_York    | 2026-01-02T13:59:59.999Z | 2026-01-02T14:00:00Z | 2026-01-05T14:00:00Z
            0 9 * * mon-fri| America/New_York    | 2026-01-02T14:00:00.001Z | 2026-01-05T14:00:00Z | 2026-01-06T14:00:00Z
            0 0 29 feb *   | UTC                 | 2096-01-01T00:00:00Z     | 2096-02-29T00:00:00Z | 2104-02-29T00:00:00Z
            0 0 13 * 5     | UTC                 | 2026-01-10T00:00:00Z     | 2026-01-13T00:00:00Z | 2026-01-16T00:00:00Z
            0 0 30 2 1     | UTC                 | 2026-01-10T00:00:00Z     | 2026-02-02T00:00:00Z | 2026-02-09T00:00:00Z
            0 0 * * SAT-SUN| UTC                 | 2026-01-01T00:00:00Z     | 2026-01-03T00:00:00Z | 2026-01-04T00:00:00Z
            0 0 * * SUN-MON| UTC                 | 2026-01-01T00:00:00Z     | 2026-01-04T00:00:00Z | 2026-01-05T00:00:00Z
            """)
    void givesTheNextTwoSlots(String expression, ZoneId zone, Instant from, Instant first, Instant second) {
        CronTrigger trigger = Trigger.cron(expression, zone);
        assertThat(trigger.nextAfter(from)).isEqualTo(first);
        assertThat(trigger.nextAfter(first)).isEqualTo(second);
    }

    @ParameterizedTest
    @ValueSource(strings = {"30 1 * * *", "30 2 * * *", "*/20 * * * *", "*/20 1 * * *", "0 */2 * * *", "10 0-23 * * *"})
    void givesTheSameSlotsFromAnyInstantAroundAClockChange(String expression) {
        CronTrigger trigger = Trigger.cron(expression, NEW_YORK);
        for (Instant start : List.of(Instant.parse("2026-11-01T03:00:00Z"), Instant.parse("2027-03-14T04:00:00Z"))) {
            Instant slot = trigger.nextAfter(start);
            for (int minute = 0; minute < 6 * 60; minute += 5) {
                Instant now = start.plusSeconds(minute * 60L);
                if (!now.isBefore(slot)) {
                    slot = trigger.nextAfter(slot);
                }
                assertThat(trigger.nextAfter(now))
                        .as("after %s", now)
                        .isEqualTo(slot)
                        .isAfter(now);
            }
        }
    }

    /** A field's text, and the values that it stands for. */
    private record Field(String text, Set<Integer> values) {
        static Field random(Random random, int min, int max) {
            int from = random.nextInt(min, max);
            int to = random.nextInt(from + 1, max + 1);
            int step = random.nextInt(2, 6);
            return switch (random.nextInt(8)) {
                case 0 -> of("" + to, to, to, 1);
                case 1 -> new Field(to + "," + from, Set.of(from, to));
                case 2 -> of(from + "-" + to, from, to, 1);
                case 3 -> of(from + "-" + to + "/" + step, from, to, step);
                case 4 -> of("*/" + step, min, max, step);
                default -> of("*", min, max, 1);
            };
        }

        static Field of(String text, int from, int to, int step) {
            return new Field(
                    text,
                    IntStream.iterate(from, i -> i <= to, i -> i + step).boxed().collect(Collectors.toSet()));
        }
    }

    @Test
    void agreesWithAWalkThroughTheCalendar() {
        Random random = new Random(7);
        SoftAssertions softly = new SoftAssertions();
        for (int i = 0; i < 1500; i++) {
            List<Field> fields = List.of(
                    Field.random(random, 0, 59),
                    Field.random(random, 0, 23),
                    Field.random(random, 1, 31),
                    Field.random(random, 1, 12),
                    Field.random(random, 0, 7));
            String expression = fields.stream().map(Field::text).collect(Collectors.joining(" "));
            LocalDateTime from = LocalDateTime.of(2026, 1, 1, 0, 0).plusMinutes(random.nextInt(2_000_000));
            Optional<Instant> actual;
            try {
                actual =
                        Optional.of(Trigger.cron(expression, ZoneOffset.UTC).nextAfter(from.toInstant(ZoneOffset.UTC)));
            } catch (InvalidInputException neverFires) {
                actual = Optional.empty();
            }
            softly.assertThat(actual).as("%s after %s", expression, from).isEqualTo(walk(fields, from));
        }
        softly.assertAll();
    }

    private static Optional<Instant> walk(List<Field> fields, LocalDateTime from) {
        return from.toLocalDate()
                .datesUntil(from.toLocalDate().plusYears(9))
                .filter(day -> fields.get(3).values().contains(day.getMonthValue())
                        && isDay(fields.get(2), fields.get(4), day))
                .flatMap(day -> IntStream.range(0, 24 * 60)
                        .filter(minute -> fields.get(1).values().contains(minute / 60)
                                && fields.get(0).values().contains(minute % 60))
                        .mapToObj(minute -> day.atStartOfDay().plusMinutes(minute)))
                .filter(from::isBefore)
                .findFirst()
                .map(time -> time.toInstant(ZoneOffset.UTC));
    }

    private static boolean isDay(Field ofMonth, Field ofWeek, LocalDate day) {
        int weekday = day.getDayOfWeek().getValue();
        boolean byMonth = ofMonth.values().contains(day.getDayOfMonth());
        boolean byWeek = ofWeek.values().contains(weekday) || ofWeek.values().contains(weekday % 7);
        boolean both = ofMonth.text().equals("*") || ofWeek.text().equals("*");
        return both ? byMonth && byWeek : byMonth || byWeek;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 30 2 *     | never fires
            0 0 31 4,6 *   | never fires
            0 0 9 * * 1-5  | must have five fields
            every morning  | must have five fields
            0 25 * * *     | is not a cron expression
            */0 * * * *    | is not a cron expression
            0 9 * * FUNDAY | is not a cron expression
            0 9 L * *      | is not a cron expression
            0 9 1- * *     | is not a cron expression
            0 9 * * -      | is not a cron expression
            0 9 * * 1-/2   | is not a cron expression
            0 9 , * *      | is not a cron expression
            0 9 / * *      | is not a cron expression
            0 22-2 * * *   | is not a cron expression
            """)
    void refuses(String expression, String message) {
        assertThatThrownBy(() -> Trigger.cron(expression, NEW_YORK))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void keepsItsKeyUntilItsSlotsChange() {
        CronTrigger trigger = Trigger.cron(" 0  9\t* * 1-5 ", NEW_YORK);
        assertThat(trigger.withMissed(CronTrigger.Missed.SKIP)
                        .withEnabled(false)
                        .key())
                .isEqualTo("cron 0 9 * * 1-5 America/New_York");
        assertThat(trigger.withName("morning").key()).isEqualTo("morning");
        assertThat(trigger)
                .isEqualTo(Trigger.cron("0 9 * * 1-5", NEW_YORK))
                .isNotEqualTo(trigger.withOverlap(CronTrigger.Overlap.QUEUE));
    }
}
