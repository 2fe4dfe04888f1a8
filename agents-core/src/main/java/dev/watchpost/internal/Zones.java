package dev.watchpost.internal;

import dev.watchpost.error.InvalidInputException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Optional;
import java.util.TreeSet;

/** Time zones as people write them. */
public final class Zones {
    private Zones() {}

    /**
     * The zone of this name, in any letter case.
     *
     * @throws InvalidInputException with the nearest name, if there is none
     */
    public static ZoneId parse(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            Optional<String> nearest = Spelling.nearest(text, new TreeSet<>(ZoneId.getAvailableZoneIds()));
            return nearest.filter(id -> Spelling.fold(id).equals(Spelling.fold(text)))
                    .map(ZoneId::of)
                    .orElseThrow(() -> new InvalidInputException(
                            "zone",
                            Spelling.quote(text) + " is not a time zone such as "
                                    + nearest.filter(id -> id.contains("/")).orElse("America/New_York")));
        }
    }
}
