package dev.watchpost.demo.log;

import static java.util.Objects.requireNonNullElse;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in a mapping's format, and in every common spelling that has only one meaning. */
final class TimeReader {
    private static final Pattern DAY_OR_MONTH_FIRST = Pattern.compile("\\d{1,2}[/-]\\d{1,2}[/-]\\d{2,4}\\b.*");
    private static final Pattern NUMBER = Pattern.compile("\\d+([.,]\\d+)?");
    private static final Pattern WORD = Pattern.compile("\\p{L}{3}");
    private static final String LOCALE_ADVICE = ". If the month is not in English, set \"locale\", such as \"es\"";
    private static final int FIRST_YEAR = 1900;
    private static final int LAST_YEAR = 9999;
    private static final List<DateTimeFormatter> UNAMBIGUOUS = Stream.of(
                    "uuuu-M-d", "uuuu/M/d", "d.M.uuuu", "[EEE, ]d MMM uuuu", "d-MMM-uuuu", "d/MMM/uu", "MMM d[,] uuuu")
            .flatMap(date -> Stream.of(withTime(date, "H", ""), withTime(date, "h", "[ ]a")))
            .toList();

    private final ZoneId zone;
    private final @Nullable String pattern;
    private final List<DateTimeFormatter> formats = new ArrayList<>();
    private final @Nullable DateTimeFormatter localFormat;
    private final MonthNames months;

    /** Throws {@link IllegalArgumentException} for a pattern that is malformed or does not determine a time. */
    TimeReader(ZoneId zone, Locale locale, @Nullable String pattern) {
        this.zone = zone;
        this.pattern = pattern;
        if (pattern != null) {
            formats.add(formatOf(pattern));
        }
        localFormat = pattern == null ? null : formats.get(0).withLocale(locale);
        months = new MonthNames(locale);
        formats.addAll(UNAMBIGUOUS);
    }

    ZoneId zone() {
        return zone;
    }

    /** Throws {@link DateTimeException} with the cause and the remedy, worded to follow the text itself. */
    Instant read(String text) {
        TemporalAccessor parsed = parse(text);
        LocalDate date = LocalDate.from(parsed);
        if (date.getYear() < FIRST_YEAR || date.getYear() > LAST_YEAR) {
            throw new DateTimeException("is in the year " + date.getYear()
                    + "; write the year in four digits, or use yy in the mapping's timeFormat");
        }
        LocalTime time = requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
        ZoneId stated = parsed.isSupported(ChronoField.OFFSET_SECONDS)
                ? ZoneOffset.from(parsed)
                : parsed.query(TemporalQueries.zoneId());
        return place(date.atTime(time), requireNonNullElse(stated, zone));
    }

    /** Whether a text that was read as this instant lies in the hour that clocks repeat, and does not say which. */
    boolean occursTwice(String text, Instant read) {
        return zone.getRules()
                                .getValidOffsets(LocalDateTime.ofInstant(read, zone))
                                .size()
                        > 1
                && parse(text).query(TemporalQueries.zone()) == null;
    }

    private TemporalAccessor parse(String text) {
        if (localFormat != null && fits(localFormat, text)) {
            return parse(localFormat, text);
        }
        boolean needsPattern = DAY_OR_MONTH_FIRST.matcher(text).matches();
        return Stream.of(months.inEnglish(text), text)
                .flatMap(spelling -> formats.stream()
                        .filter(candidate -> !needsPattern || !UNAMBIGUOUS.contains(candidate))
                        .filter(candidate -> fits(candidate, spelling))
                        .limit(1)
                        .map(format -> parse(format, spelling)))
                .findFirst()
                .orElseThrow(() -> new DateTimeException(
                        whyUnreadable(text) + (WORD.matcher(text).find() ? LOCALE_ADVICE : "")));
    }

    private TemporalAccessor parse(DateTimeFormatter format, String text) {
        try {
            return format.parse(text);
        } catch (DateTimeParseException e) {
            throw new DateTimeException(
                    "is no such date or time" + (pattern == null ? "" : " (timeFormat is \"" + pattern + "\")"), e);
        }
    }

    /**
     * A time in the hour that clocks skip is squeezed into the last moment before they do, a microsecond for each
     * second. Adding an hour, as java.time does, would move it past later rows.
     */
    private static Instant place(LocalDateTime local, ZoneId zone) {
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        if (change == null || change.isOverlap()) {
            return local.atZone(zone).toInstant();
        }
        long secondsEarly = Duration.between(local, change.getDateTimeAfter()).toSeconds();
        return change.getInstant().minus(secondsEarly, ChronoUnit.MICROS);
    }

    private static boolean fits(DateTimeFormatter format, String text) {
        var position = new ParsePosition(0);
        return format.parseUnresolved(text, position) != null && position.getIndex() == text.length();
    }

    private String whyUnreadable(String text) {
        if (pattern != null) {
            return "does not fit the mapping's timeFormat \"" + pattern + "\"";
        }
        if (DAY_OR_MONTH_FIRST.matcher(text).matches()) {
            return "is in a spelling that may have the day or the month first; say which with \"timeFormat\" in a"
                    + " mapping file, such as \"d/M/yyyy HH:mm\" or \"M/d/yyyy HH:mm\"";
        }
        if (NUMBER.matcher(text).matches()) {
            return "is a number, not a date; export it as a date and time such as 2026-03-02 09:15";
        }
        return "is not a date and time such as 2026-03-02T09:15; for another spelling, set \"timeFormat\" in a"
                + " mapping file";
    }

    private static DateTimeFormatter formatOf(String pattern) {
        // Spreadsheets add and drop seconds as they please.
        DateTimeFormatter format = finish(start().appendPattern(pattern.replaceFirst(":mm(:ss)?", ":mm[:ss]"))
                .parseDefaulting(ChronoField.ERA, 1));
        ZonedDateTime probe = ZonedDateTime.of(2026, 11, 23, 17, 45, 0, 0, ZoneId.of("UTC"));
        TemporalAccessor parsed;
        try {
            parsed = format.parse(format.format(probe));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("it cannot read back what it writes", e);
        }
        if (!probe.toLocalDate().equals(parsed.query(TemporalQueries.localDate()))) {
            throw new IllegalArgumentException("it needs a year (yyyy), a month (M) and a day (d)");
        }
        if (parsed.isSupported(ChronoField.HOUR_OF_AMPM) && parsed.query(TemporalQueries.localTime()) == null) {
            throw new IllegalArgumentException("h counts to 12 and needs AM or PM (a); H counts to 23");
        }
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time != null && time.getMinute() != probe.getMinute() && pattern.contains(":")) {
            throw new IllegalArgumentException("an hour needs its minutes (mm); MM is the month");
        }
        return format;
    }

    private static DateTimeFormatter withTime(String date, String hour, String suffix) {
        return finish(start().appendPattern(date)
                .optionalStart()
                .appendPattern("['T'][,][ ]" + hour + ":mm")
                .optionalStart()
                .appendPattern(":ss")
                .optionalStart()
                .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                .optionalEnd()
                .optionalEnd()
                .appendPattern(suffix + "[ ]")
                .optionalStart()
                .appendOffset("+HH", "Z")
                .optionalEnd()
                .optionalStart()
                .appendZoneOrOffsetId()
                .optionalEnd()
                .appendPattern("['['VV']']"));
    }

    private static DateTimeFormatterBuilder start() {
        return new DateTimeFormatterBuilder().parseCaseInsensitive().parseLenient();
    }

    private static DateTimeFormatter finish(DateTimeFormatterBuilder builder) {
        return builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }
}
