package dev.watchpost.run.internal.queue;

import dev.watchpost.run.RunListener;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * One of the host's listeners. On a run's thread a call that hangs takes that run with it, so a listener in which calls
 * hang is passed over for a while, and the next attempt goes through. Thread-safe.
 */
final class GuardedListener {
    private static final Duration LIMIT = Duration.ofSeconds(10);
    private static final Duration PASSED_OVER_FOR = Duration.ofMinutes(10);

    /** With this many calls stuck in it, it is passed over until one comes back. */
    private static final int MAX_HUNG = 8;

    private final RunListener listener;
    private final String name;
    private final Timekeeper time;
    private final Map<Object, Instant> callsSince = new ConcurrentHashMap<>();

    GuardedListener(RunListener listener, Timekeeper time) {
        this.listener = listener;
        this.name = "the listener " + listener.getClass().getName();
        this.time = time;
    }

    boolean hangs() {
        Instant now = time.instant();
        List<Instant> hung = callsSince.values().stream()
                .filter(since -> since.plus(LIMIT).isBefore(now))
                .toList();
        return hung.size() >= MAX_HUNG
                || hung.stream().anyMatch(since -> since.plus(PASSED_OVER_FOR).isAfter(now));
    }

    void tell(Consumer<RunListener> call) {
        try {
            time.deadlines().run(name, "", LIMIT, () -> noting(call));
        } catch (CallFailed | Timekeeper.Interrupted e) {
            // What it was told of is committed, and stands whatever became of the call. A failure has been logged.
        }
    }

    private void noting(Consumer<RunListener> call) {
        if (time.isSimulated()) {
            call.accept(listener);
            return;
        }
        Object thisCall = new Object();
        callsSince.put(thisCall, time.instant());
        try {
            call.accept(listener);
        } finally {
            callsSince.remove(thisCall);
        }
    }
}
