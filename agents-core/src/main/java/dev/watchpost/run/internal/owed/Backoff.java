package dev.watchpost.run.internal.owed;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;

/** How long to wait before trying again what has been failing. */
final class Backoff {
    private static final Duration SHORTEST = Duration.ofSeconds(30);

    private static final Duration BRISK = Duration.ofMinutes(2);
    private static final Duration SLOW = Duration.ofMinutes(15);

    private Backoff() {}

    /** The wait doubles up to two minutes, grows to 15 between 40 minutes and five hours, and grows again after two days. */
    static Instant next(Instant failingSince, Instant now) {
        Duration age = Duration.between(failingSince, now);
        Duration wait = Collections.max(List.of(
                SHORTEST,
                Collections.min(List.of(age, BRISK)),
                Collections.min(List.of(age.dividedBy(20), SLOW)),
                age.dividedBy(200)));
        return now.plus(wait).truncatedTo(ChronoUnit.MILLIS);
    }
}
