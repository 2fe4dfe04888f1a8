package dev.watchpost.trigger;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Spelling;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A five-field cron expression. The cron library only ever sees a wall clock without clock changes; what a slot means
 * in a zone is decided here, one stretch of constant offset at a time, so the answer does not depend on where the
 * search starts.
 */
final class CronExpression {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
    private static final ZonedDateTime SOME_MIDNIGHT = LocalDate.of(2000, 1, 1).atStartOfDay(ZoneOffset.UTC);
    private static final int MAX_LENGTH = 200;

    /** Checked first, since the library has syntax of its own and fails on some slips with an index error. */
    private static final Pattern ITEM = Pattern.compile("(\\*|([0-9]+|[A-Z]{3})(-([0-9]+|[A-Z]{3}))?)(/[0-9]+)?");

    private final String text;
    private final ExecutionTime wallClock;
    private final boolean everyHour;
    private final boolean interval;

    private CronExpression(List<String> fields) {
        this.text = String.join(" ", fields);
        // The library counts SUN as 7, which no range could start from.
        this.wallClock = ExecutionTime.forCron(PARSER.parse(text.replace("SUN-", "0-")));
        ExecutionTime hours = ExecutionTime.forCron(PARSER.parse("0 " + fields.get(1) + " * * *"));
        this.everyHour = IntStream.range(0, 24).allMatch(hour -> hours.isMatch(SOME_MIDNIGHT.plusHours(hour)));
        this.interval =
                everyHour || fields.get(0).contains("*") || fields.get(0).contains("/");
    }

    static CronExpression parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw refused(text, "is longer than " + MAX_LENGTH + " characters");
        }
        List<String> fields = List.of(text.strip().toUpperCase(Locale.ROOT).split("[\\h\\v]+", -1));
        if (fields.size() != 5) {
            throw refused(text, "must have five fields: minute, hour, day of month, month, day of week");
        }
        for (String item : String.join(",", fields).split(",", -1)) {
            if (!ITEM.matcher(item).matches()) {
                throw refused(
                        text,
                        "is not a cron expression: " + Spelling.quote(item) + " is not *, a value, a range or a step");
            }
        }
        CronExpression expression;
        try {
            expression = new CronExpression(fields);
        } catch (IllegalArgumentException e) {
            throw refused(text, "is not a cron expression: " + e.getMessage());
        }
        if (expression.wallClock.nextExecution(SOME_MIDNIGHT).isEmpty()) {
            throw refused(text, "never fires: none of its months has such a day");
        }
        return expression;
    }

    private static InvalidInputException refused(String text, String reason) {
        return new InvalidInputException("cron", Spelling.quote(text) + " " + reason);
    }

    String text() {
        return text;
    }

    Instant nextAfter(Instant after, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        Instant stretch = after;
        LocalDateTime cursor = LocalDateTime.ofInstant(after, zone);
        while (true) {
            LocalDateTime slot = slotAfter(cursor);
            ZoneOffsetTransition change = rules.nextTransition(stretch);
            if (change == null || slot.isBefore(change.getDateTimeBefore())) {
                ZoneOffset offset = rules.getOffset(stretch);
                if (interval || offset.equals(rules.getValidOffsets(slot).get(0))) {
                    return slot.toInstant(offset);
                }
                cursor = slot; // A time of day that had its turn before the clocks went back.
            } else if (!everyHour && change.isGap() && slot.isBefore(change.getDateTimeAfter())) {
                return change.getInstant(); // A time of day that the clocks jump over.
            } else {
                stretch = change.getInstant();
                cursor = change.getDateTimeAfter().minusNanos(1);
            }
        }
    }

    private LocalDateTime slotAfter(LocalDateTime time) {
        return wallClock
                .nextExecution(time.truncatedTo(ChronoUnit.MINUTES).atZone(ZoneOffset.UTC))
                .orElseThrow()
                .toLocalDateTime();
    }
}
