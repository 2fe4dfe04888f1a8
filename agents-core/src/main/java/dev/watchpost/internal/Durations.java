package dev.watchpost.internal;

import dev.watchpost.error.InvalidInputException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as people write them. */
public final class Durations {
    /** The longest duration, which keeps any instant that it is added to within what a database stores. */
    public static final Duration MAX = Duration.ofDays(3650);

    private static final Pattern PART = Pattern.compile("\\G([0-9]+(?:\\.[0-9]+)?)\\h*([a-z]+)\\h*");
    private static final Pattern BARE_NUMBER = Pattern.compile("[0-9]+(\\.[0-9]+)?");

    private Durations() {}

    /**
     * Reads {@code 60s}, {@code 5 min}, {@code 1h 30m}, {@code 1.5 days}, {@code PT5M} or {@code 0}, in any letter case.
     *
     * @throws InvalidInputException for anything else, such as a number without a unit
     */
    public static Duration parse(String text) {
        String typed = Text.cut(text.strip(), 80).toLowerCase(Locale.ROOT);
        if (typed.equals("0")) {
            return Duration.ZERO;
        }
        if (BARE_NUMBER.matcher(typed).matches()) {
            throw new InvalidInputException(
                    "", "%1$s has no unit; write %1$ss for seconds or %1$sm for minutes".formatted(typed));
        }
        try {
            return notNegative("", typed.startsWith("p") ? Duration.parse(typed) : sumOfParts(typed));
        } catch (DateTimeParseException e) {
            throw notADuration(text);
        }
    }

    /** Text that {@link #parse} reads back, in the largest unit that fits exactly. */
    public static String format(Duration duration) {
        if (duration.toNanosPart() != 0) {
            return duration.toNanosPart() % 1_000_000 == 0 ? duration.toMillis() + "ms" : duration.toString();
        }
        if (duration.isZero() || duration.toSecondsPart() != 0) {
            return duration.toSeconds() + "s";
        }
        if (duration.toMinutesPart() != 0) {
            return duration.toMinutes() + "m";
        }
        return duration.toHoursPart() != 0 ? duration.toHours() + "h" : duration.toDays() + "d";
    }

    /** The duration, if it is from zero to {@link #MAX}. */
    public static Duration notNegative(String setting, Duration duration) {
        if (duration.isNegative()) {
            throw new InvalidInputException(setting, "must not be negative");
        }
        if (duration.compareTo(MAX) > 0) {
            throw new InvalidInputException(setting, "must be at most " + MAX.toDays() + " days");
        }
        return duration;
    }

    /** The duration, if it is above zero and at most {@link #MAX}. */
    public static Duration positive(String setting, Duration duration) {
        if (duration.isZero()) {
            throw new InvalidInputException(setting, "must be longer than zero");
        }
        return notNegative(setting, duration);
    }

    private static Duration sumOfParts(String text) {
        BigDecimal millis = BigDecimal.ZERO;
        int end = 0;
        for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
            long unit = unit(part.group(2), text).getDuration().toMillis();
            millis = millis.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit)));
        }
        if (end == 0 || end < text.length()) {
            throw notADuration(text);
        }
        return Duration.ofMillis(millis.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue());
    }

    private static ChronoUnit unit(String name, String text) {
        return switch (name) {
            case "ms", "millis", "millisecond", "milliseconds" -> ChronoUnit.MILLIS;
            case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
            case "m", "min", "mins", "minute", "minutes" -> ChronoUnit.MINUTES;
            case "h", "hr", "hrs", "hour", "hours" -> ChronoUnit.HOURS;
            case "d", "day", "days" -> ChronoUnit.DAYS;
            case "w", "week", "weeks" -> ChronoUnit.WEEKS;
            default -> throw notADuration(text);
        };
    }

    private static InvalidInputException notADuration(String text) {
        return new InvalidInputException(
                "", Spelling.quote(text) + " is not a length of time such as 60s, 5 min, 24h or 7d");
    }
}
