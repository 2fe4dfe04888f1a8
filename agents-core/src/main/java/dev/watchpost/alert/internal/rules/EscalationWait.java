package dev.watchpost.alert.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Durations;
import dev.watchpost.internal.Text;
import dev.watchpost.time.BusinessDays;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How long an escalation rule waits: a number of business days, or else a plain duration. */
public record EscalationWait(int businessDays, Duration duration) {
    private static final Pattern BUSINESS_DAYS =
            Pattern.compile("(.*?)[\\h_-]*(?:business|working)[\\h_-]*days?", Pattern.CASE_INSENSITIVE);
    private static final int MAX_BUSINESS_DAYS = 365;

    static EscalationWait parse(String text) {
        Matcher days = BUSINESS_DAYS.matcher(Text.cut(text, 80));
        if (!days.matches()) {
            return new EscalationWait(0, Durations.positive("", Durations.parse(text)));
        }
        int count = days.group(1).matches("[0-9]{1,3}") ? Integer.parseInt(days.group(1)) : 0;
        if (count < 1 || count > MAX_BUSINESS_DAYS) {
            throw new InvalidInputException(
                    "",
                    "business days must be a whole number from 1 to " + MAX_BUSINESS_DAYS + ", as in 2 business days");
        }
        return new EscalationWait(count, Duration.ZERO);
    }

    /** The same time of day, so many business days on. On a day off, the wait starts with the next business day. */
    public Instant from(Instant start, @Nullable BusinessDays calendar) {
        if (businessDays == 0) {
            return start.plus(duration);
        }
        ZonedDateTime local = start.atZone(requireNonNull(calendar).zone());
        boolean atWork = calendar.isBusinessDay(local.toLocalDate());
        LocalDate last = local.toLocalDate().plusDays(Durations.MAX.toDays());
        return local.toLocalDate()
                .datesUntil(last)
                .filter(calendar::isBusinessDay)
                .skip(businessDays)
                .findFirst()
                .orElse(last)
                .atTime(atWork ? local.toLocalTime() : LocalTime.MIDNIGHT)
                .atZone(calendar.zone())
                .toInstant();
    }

    /** Text that {@link #parse} reads back. */
    @Override
    public String toString() {
        return businessDays == 0
                ? Durations.format(duration)
                : businessDays + (businessDays == 1 ? " business day" : " business days");
    }
}
