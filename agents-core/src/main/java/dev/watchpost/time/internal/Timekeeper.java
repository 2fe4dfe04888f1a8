package dev.watchpost.time.internal;

import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.FaultLog;
import dev.watchpost.time.SimulatedClock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.slf4j.LoggerFactory;

/** The host's clock at the store's precision, and the only place where the runtime waits. */
public final class Timekeeper implements InstantSource {
    /** The thread was interrupted while it waited; its interrupt flag is set again. */
    public static final class Interrupted extends WatchpostException {
        public Interrupted() {
            super("interrupted while waiting");
        }
    }

    private static final Duration FIRST_POLL = Duration.ofMillis(5);
    private static final Duration LONGEST_POLL = Duration.ofMillis(250);

    /** What the store is given to answer, however little of the time-out is left. */
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(1);

    private final InstantSource clock;
    private final Deadlines deadlines;
    private final boolean logsMessages;

    public Timekeeper(InstantSource clock) {
        this(clock, false);
    }

    public Timekeeper(InstantSource clock, boolean logsMessages) {
        this.clock = clock;
        this.logsMessages = logsMessages;
        this.deadlines = new Deadlines(faultLog(Deadlines.class), clock instanceof SimulatedClock);
    }

    /** A log for what the host's code throws at this class. */
    public FaultLog faultLog(Class<?> caller) {
        return new FaultLog(LoggerFactory.getLogger(caller), clock, logsMessages);
    }

    public Deadlines deadlines() {
        return deadlines;
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(clock.millis());
    }

    /** Whether there are no workers, so that whoever waits for work must do it. */
    public boolean isSimulated() {
        return clock instanceof SimulatedClock;
    }

    public void pause(Duration duration) {
        try {
            if (clock instanceof SimulatedClock simulated) {
                simulated.pause(duration);
            } else {
                Thread.sleep(duration.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Interrupted();
        }
    }

    /**
     * Waits for the workers to make a condition true, and says whether they did in time. On a simulated clock it does
     * their work, so only a host's thread may call it there.
     */
    public boolean await(Duration timeout, BooleanSupplier condition) {
        long startNanos = System.nanoTime();
        Duration left = timeout;
        Duration poll = FIRST_POLL;
        if (clock instanceof SimulatedClock simulated) {
            simulated.runDue();
        }
        while (!holds(condition, left)) {
            if (left.isNegative() || left.isZero()) {
                return false;
            }
            if (clock instanceof SimulatedClock simulated) {
                simulated.advance(poll);
                left = left.minus(poll);
            } else {
                left = timeout.minusNanos(System.nanoTime() - startNanos);
                if (left.isNegative()) {
                    return false;
                }
                pause(Collections.min(List.of(poll, left)));
                left = left.minus(poll);
            }
            poll = Collections.min(List.of(poll.multipliedBy(2), LONGEST_POLL));
        }
        return true;
    }

    /** A condition asks the store, which may not answer. */
    private boolean holds(BooleanSupplier condition, Duration left) {
        try {
            return deadlines.within(
                    "the store", "", Collections.max(List.of(left, LEAST_PATIENCE)), condition::getAsBoolean);
        } catch (CallFailed e) {
            return false;
        }
    }

    public static Instant later(Instant first, Instant second) {
        return first.isAfter(second) ? first : second;
    }

    public static Instant earlier(Instant first, Instant second) {
        return first.isBefore(second) ? first : second;
    }
}
