package dev.watchpost.run.internal.owed;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;

/** How long to wait before trying again what has been failing. */
final class Backoff {
    static final Duration SHORTEST = Duration.ofSeconds(30);

    private static final Duration BRISK = Duration.ofMinutes(2);
    private static final Duration LONGEST = Duration.ofMinutes(15);

    /** Lateness after a long outage is at most this part of the outage. */
    private static final int PARTS = 20;

    private Backoff() {}

    /** The wait doubles up to two minutes, stays there for 40, and then grows with the outage. */
    static Instant next(Instant failingSince, Instant now) {
        Duration age = Duration.between(failingSince, now);
        Duration wait = Collections.max(List.of(SHORTEST, Collections.min(List.of(age, BRISK)), age.dividedBy(PARTS)));
        return now.plus(Collections.min(List.of(wait, LONGEST))).truncatedTo(ChronoUnit.MILLIS);
    }
}
