package dev.watchpost.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;

/**
 * Logs a lasting fault once, with its stack, and then its end. One that comes and goes is logged at most once an hour.
 * Thread-safe.
 */
public final class FaultLog {
    private static final Duration QUIET = Duration.ofHours(1);

    /** @param open whether its start has been logged and its end has not */
    private record Fault(Instant loggedAt, boolean open) {}

    private final Logger log;
    private final InstantSource clock;
    private final boolean withMessages;
    private final Map<String, Fault> faults = new ConcurrentHashMap<>();

    public FaultLog(Logger log, InstantSource clock) {
        this(log, clock, false);
    }

    /** @param withMessages whether the host wants exceptions logged whole, whatever their messages may hold */
    public FaultLog(Logger log, InstantSource clock, boolean withMessages) {
        this.withMessages = withMessages;
        this.log = log;
        this.clock = clock;
    }

    /** @param part names what failed, as in "the tag ledger"; there are few of them */
    public void failed(String part, Throwable thrown) {
        Fault fresh = new Fault(clock.instant(), true);
        Fault known = faults.get(part);
        boolean isNews = known == null
                ? faults.putIfAbsent(part, fresh) == null
                : !known.open()
                        && !fresh.loggedAt().isBefore(known.loggedAt().plus(QUIET))
                        && faults.replace(part, known, fresh);
        if (isNews) {
            log.warn(
                    "A call to {} failed. Until one works, more failures are logged only at DEBUG",
                    part,
                    withMessages ? thrown : Redacted.of(thrown));
        } else {
            log.debug(
                    "A call to {} failed again, with {}",
                    part,
                    withMessages ? thrown.toString() : thrown.getClass().getName());
        }
    }

    public void worked(String part) {
        Fault known = faults.get(part);
        if (known != null && known.open() && faults.replace(part, known, new Fault(known.loggedAt(), false))) {
            log.info("Calls to {} work again, after failing since {}", part, known.loggedAt());
        }
    }
}
