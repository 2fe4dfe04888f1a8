package dev.watchpost.alert.internal.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Zones;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;

/** The part of each day, from one time up to another, in which an agent's messages wait. It may span midnight. */
record QuietHours(LocalTime from, LocalTime to, ZoneId zone) {
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[h[:mm][ ]a][H:mm]")
            .toFormatter(Locale.US);

    static Optional<QuietHours> read(Value value) {
        if (!value.isPresent()) {
            return Optional.empty();
        }
        Fields fields = value.fields();
        Optional<LocalTime> from = fields.get("from").required().parsed(QuietHours::time);
        Optional<LocalTime> to = fields.get("to").required().parsed(QuietHours::time);
        Optional<ZoneId> zone = fields.get("zone").required().parsed(Zones::parse);
        if (from.isPresent() && from.equals(to)) {
            fields.get("to").problem("must differ from 'from'");
        }
        return from.isPresent() && to.isPresent()
                ? zone.map(id -> new QuietHours(from.get(), to.get(), id))
                : Optional.empty();
    }

    private static LocalTime time(String text) {
        try {
            return LocalTime.parse(text, TIME);
        } catch (DateTimeParseException e) {
            throw new InvalidInputException("", Spelling.quote(text) + " is not a time of day such as 20:00 or 8 pm");
        }
    }

    /** The instant itself, or the end of the quiet hours that it falls in. */
    Instant outside(Instant instant) {
        ZonedDateTime local = instant.atZone(zone);
        boolean started = !local.toLocalTime().isBefore(from);
        boolean ended = !local.toLocalTime().isBefore(to);
        boolean quiet = from.isBefore(to) ? started && !ended : started || !ended;
        if (!quiet) {
            return instant;
        }
        LocalDateTime end = local.toLocalDate().plusDays(ended ? 1 : 0).atTime(to);
        // In the hour that comes twice in autumn, the offset picks the end that is still ahead.
        return ZonedDateTime.ofLocal(end, zone, local.getOffset()).toInstant();
    }

    JsonNode toJson() {
        return Json.object()
                .put("from", from.toString())
                .put("to", to.toString())
                .put("zone", zone.getId());
    }
}
