package dev.watchpost.run.internal.owed;

import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When operators hear of a trouble that goes on: after a minute, so that the notice has its size, and then once a day. */
public final class NoticePace {
    private static final Duration GATHERING = Duration.ofMinutes(1);
    private static final Duration BETWEEN_NOTICES = Duration.ofDays(1);

    private NoticePace() {}

    /** @param lastToldAt null if they have not heard of it */
    public static Instant due(Instant untoldSince, @Nullable Instant lastToldAt) {
        Instant gathered = untoldSince.plus(GATHERING);
        return lastToldAt == null ? gathered : Timekeeper.later(gathered, lastToldAt.plus(BETWEEN_NOTICES));
    }
}
