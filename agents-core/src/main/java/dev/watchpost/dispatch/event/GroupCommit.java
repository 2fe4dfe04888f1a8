package dev.watchpost.dispatch.event;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets the callers that publish for a tenant at the same time share one commit. It has no thread: the first caller
 * stores for all who wait. If that fails, each tries its own events alone, so that one caller's fault is no other's.
 */
final class GroupCommit {
    /** A group stops growing at this many events. */
    private static final int FULL = 500;

    private static final class Caller {
        final List<EventRow> events;
        final Thread thread = Thread.currentThread();

        /** The group that it is to store, as the first in line. */
        @Nullable
        List<Caller> leads;

        @Nullable
        List<Boolean> fresh;

        volatile boolean called;

        Caller(List<EventRow> events) {
            this.events = events;
        }

        void call() {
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

    private final Function<List<EventRow>, List<Boolean>> store;

    /** A tenant has a line for as long as somebody stores for it. */
    private final Map<String, Deque<Caller>> lines = new HashMap<>();

    /** @param store commits one tenant's events, and says of each whether it was new */
    GroupCommit(Function<List<EventRow>, List<Boolean>> store) {
        this.store = store;
    }

    List<Boolean> publish(List<EventRow> events) {
        String tenant = events.get(0).tenant();
        Caller self = new Caller(events);
        join(tenant, self);
        self.awaitCall();
        if (self.leads != null) {
            lead(tenant, self.leads);
        }
        return self.fresh == null ? store.apply(events) : self.fresh;
    }

    private void lead(String tenant, List<Caller> group) {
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
            group.stream().skip(1).forEach(Caller::call);
            callNext(tenant);
        }
    }

    private synchronized void join(String tenant, Caller caller) {
        boolean first = !lines.containsKey(tenant);
        lines.computeIfAbsent(tenant, unused -> new ArrayDeque<>()).add(caller);
        if (first) {
            callNext(tenant);
        }
    }

    private synchronized void callNext(String tenant) {
        Deque<Caller> line = requireNonNull(lines.get(tenant));
        List<Caller> group = new ArrayList<>();
        for (int size = 0;
                !line.isEmpty() && size < FULL;
                size += group.get(group.size() - 1).events.size()) {
            group.add(line.remove());
        }
        if (group.isEmpty()) {
            lines.remove(tenant);
        } else {
            group.get(0).leads = group;
            group.get(0).call();
        }
    }
}
