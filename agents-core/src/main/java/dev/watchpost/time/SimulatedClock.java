package dev.watchpost.time;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A clock that moves only when it is told to. A runtime that is given one starts no workers: whoever advances the clock
 * does the runtime's work on their own thread, each piece at the instant when it falls due. Several runtimes may share
 * one clock. Reading it is thread-safe; advance it from one thread at a time.
 */
public final class SimulatedClock implements InstantSource {
    /** Work that waits for the clock. A runtime attaches itself when it starts. */
    public interface Follower {
        /** When the earliest waiting work falls due. */
        Optional<Instant> nextDue();

        /** Does the earliest work that is due. */
        void runNext();
    }

    private final List<Follower> followers = new CopyOnWriteArrayList<>();
    private final AtomicReference<Instant> now;
    private final boolean realPauses;

    private SimulatedClock(Instant start, boolean realPauses) {
        this.now = new AtomicReference<>(start);
        this.realPauses = realPauses;
    }

    /** A clock on which even a pause within a run, such as the wait before a model is tried again, takes no real time. */
    public static SimulatedClock at(Instant start) {
        return new SimulatedClock(start, false);
    }

    /** A clock for use with a live model: a pause within a run takes real time, and leaves the clock where it is. */
    public static SimulatedClock withRealPauses(Instant start) {
        return new SimulatedClock(start, true);
    }

    @Override
    public Instant instant() {
        return requireNonNull(now.get());
    }

    /** Does all work that is due now, and whatever that makes due. */
    public void runDue() {
        advanceTo(instant());
    }

    /** Moves on by this long, doing the work that falls due on the way. */
    public void advance(Duration duration) {
        advanceTo(instant().plus(duration));
    }

    /** Moves to this instant, doing the work that falls due on the way. The clock never goes back. */
    public void advanceTo(Instant target) {
        while (true) {
            Follower next = null;
            Instant due = target.isAfter(instant()) ? target : instant();
            for (Follower follower : followers) {
                Instant at = follower.nextDue().orElse(Instant.MAX);
                if (next == null ? !at.isAfter(due) : at.isBefore(due)) {
                    next = follower;
                    due = at;
                }
            }
            moveTo(due);
            if (next == null) {
                return;
            }
            next.runNext();
        }
    }

    /** Lets this long pass inside a piece of work, as a slow model or a wait would. No other work is done meanwhile. */
    public void pause(Duration duration) throws InterruptedException {
        if (realPauses) {
            Thread.sleep(duration.toMillis());
        } else {
            moveTo(instant().plus(duration));
        }
    }

    /** Has the follower's work done whenever the clock is advanced, until the returned action is run. */
    public Runnable attach(Follower follower) {
        followers.add(follower);
        return () -> followers.remove(follower);
    }

    private void moveTo(Instant target) {
        now.updateAndGet(current -> target.isAfter(current) ? target : current);
    }

    @Override
    public String toString() {
        return "SimulatedClock[" + instant() + "]";
    }
}
