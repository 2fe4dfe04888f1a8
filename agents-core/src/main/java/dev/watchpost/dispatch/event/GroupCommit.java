package dev.watchpost.dispatch.event;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets the callers that publish for a tenant at the same time share one commit. It has no thread: the first caller
 * stores for all who wait. If that fails, each tries its own events alone, so that one caller's fault is no other's.
 */
final class GroupCommit {
    /** So many events are worth a commit by themselves. */
    private static final int LARGE = 50;

    /** How long a leader waits for the callers of the last commit to come back with their next events. */
    private static final Duration LINGER = Duration.ofMillis(1);

    private static final class Caller {
        final List<EventRow> events;
        final Thread thread = Thread.currentThread();
        boolean leads;

        @Nullable
        List<Boolean> fresh;

        volatile boolean called;

        Caller(List<EventRow> events) {
            this.events = events;
        }

        void call(boolean toLead) {
            leads = toLead;
            called = true;
            LockSupport.unpark(thread);
        }

        /** An interrupt cannot take its events back, so it is kept for later. */
        void awaitCall() {
            boolean interrupted = false;
            while (!called) {
                LockSupport.park(this);
                interrupted |= Thread.interrupted();
            }
            if (interrupted) {
                thread.interrupt();
            }
        }
    }

    /** One tenant's callers. The first of those who wait leads the next commit. */
    private static final class Line {
        final List<Caller> waiting = new ArrayList<>();
        boolean hasLeader;

        /** How many were publishing when the last commit ended. */
        int expected;

        long lastCommitNanos;

        synchronized void join(Caller caller) {
            waiting.add(caller);
            if (!hasLeader) {
                hasLeader = true;
                caller.call(true);
            } else if (waiting.size() == expected) {
                LockSupport.unpark(waiting.get(0).thread);
            }
        }

        synchronized long nanosToLinger() {
            return waiting.size() >= expected ? 0 : lastCommitNanos + LINGER.toNanos() - System.nanoTime();
        }

        synchronized List<Caller> takeAll() {
            List<Caller> group = List.copyOf(waiting);
            waiting.clear();
            return group;
        }

        synchronized void handOver(int served) {
            expected = served + waiting.size();
            lastCommitNanos = System.nanoTime();
            hasLeader = !waiting.isEmpty();
            if (hasLeader) {
                waiting.get(0).call(true);
            }
        }
    }

    private final Function<List<EventRow>, List<Boolean>> store;
    private final Map<String, Line> lines = new ConcurrentHashMap<>();

    /** @param store commits one tenant's events, and says of each whether it was new */
    GroupCommit(Function<List<EventRow>, List<Boolean>> store) {
        this.store = store;
    }

    List<Boolean> publish(List<EventRow> events) {
        Caller self = new Caller(events);
        if (events.size() < LARGE) {
            Line line = lines.computeIfAbsent(events.get(0).tenant(), unused -> new Line());
            line.join(self);
            self.awaitCall();
            if (self.leads) {
                lead(line);
            }
        }
        return self.fresh == null ? store.apply(events) : self.fresh;
    }

    private void lead(Line line) {
        for (long nanos = line.nanosToLinger(); nanos > 0; nanos = line.nanosToLinger()) {
            LockSupport.parkNanos(this, nanos);
        }
        List<Caller> group = line.takeAll();
        try {
            List<Boolean> fresh = store.apply(
                    group.stream().flatMap(caller -> caller.events.stream()).toList());
            int from = 0;
            for (Caller caller : group) {
                caller.fresh = fresh.subList(from, from + caller.events.size());
                from += caller.events.size();
            }
        } catch (RuntimeException e) {
            if (group.size() == 1) {
                throw e;
            }
        } finally {
            line.handOver(group.size());
            group.stream().skip(1).forEach(caller -> caller.call(false));
        }
    }
}
