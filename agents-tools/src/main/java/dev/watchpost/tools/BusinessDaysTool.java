package dev.watchpost.tools;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** The {@code business_days} tool. */
final class BusinessDaysTool {
    private static final int FIRST_YEAR = 1970;
    private static final int LAST_YEAR = 2200;

    record Input(
            @JsonPropertyDescription(
                    "A date such as 2026-01-31, or a time, which is UTC unless it has an offset. By default today.")
            @Nullable
            String from,

            @JsonPropertyDescription(
                    "Counts the business days after from, up to and including this date or time. By default today.")
            @Nullable
            String to,

            @JsonPropertyDescription("Instead of counting, adds this many business days to from. May be negative.")
            @Nullable
            Integer add) {}

    private final BusinessCalendar calendar;

    BusinessDaysTool(BusinessCalendar calendar) {
        this.calendar = calendar;
    }

    Tool tool() {
        return Tool.of(
                        "business_days",
                        "Counts the business days between two dates, or adds business days to a date.",
                        Input.class,
                        this::compute)
                .withEffect(Tool.Effect.NONE)
                .withGuidance("Never count business days yourself: business_days knows the weekends and holidays, in "
                        + calendar.zone() + ". For a ticket's age, give its opening time as `from` and nothing else.");
    }

    private ToolResult compute(Input input, ToolContext context) {
        if (input.add() != null && input.to() != null) {
            return ToolResult.error("Give to or add, not both.");
        }
        try {
            LocalDate from = date("from", input.from(), context.now());
            LocalDate to =
                    input.add() == null ? date("to", input.to(), context.now()) : calendar.plus(from, input.add());
            return ToolResult.of(Json.object()
                    .put("from", from.toString())
                    .put("to", to.toString())
                    .put("business_days", input.add() == null ? calendar.between(from, to) : input.add())
                    .put("to_is_business_day", calendar.isBusinessDay(to)));
        } catch (InvalidInputException e) {
            return ToolResult.error(String.valueOf(e.getMessage()));
        }
    }

    private LocalDate date(String argument, @Nullable String text, Instant now) {
        if (text == null) {
            return LocalDate.ofInstant(now, calendar.zone());
        }
        LocalDate date;
        try {
            date = parse(text.strip().replaceFirst(" ", "T"));
        } catch (DateTimeException e) {
            throw new InvalidInputException(
                    argument, "must be a real date like 2026-01-31, or a time like 2026-01-31T09:00:00Z");
        }
        if (date.getYear() < FIRST_YEAR || date.getYear() > LAST_YEAR) {
            throw new InvalidInputException(argument, "must be in the years " + FIRST_YEAR + " to " + LAST_YEAR);
        }
        return date;
    }

    private LocalDate parse(String text) {
        if (!text.contains("T")) {
            return LocalDate.parse(text);
        }
        // PostgreSQL writes whole-hour offsets as +02.
        TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                text.replaceFirst("([+-]\\d\\d)$", "$1:00"), OffsetDateTime::from, LocalDateTime::from);
        OffsetDateTime exact =
                time instanceof LocalDateTime local ? local.atOffset(ZoneOffset.UTC) : OffsetDateTime.from(time);
        return LocalDate.ofInstant(exact.toInstant(), calendar.zone());
    }
}
