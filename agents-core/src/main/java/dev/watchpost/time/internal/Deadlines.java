package dev.watchpost.time.internal;

import static java.util.Objects.requireNonNull;

import dev.watchpost.internal.FaultLog;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.slf4j.MDC;

/**
 * Gives calls out of the library a deadline that holds without the callee's help. Thread-safe.
 *
 * <p>Java cannot stop a thread, and a read from a socket ignores interrupts. So the call is made on a thread of its own,
 * and at the deadline the caller walks away and leaves that thread behind. A call from such a thread stays on it, under
 * the deadline of the outer one; that is how a run's listeners, tools and code share one thread. On a simulated clock
 * all calls stay on the caller's thread, and a late answer counts.
 */
public final class Deadlines {
    /** For a call to the host's code that has no limit of its own. */
    public static final Duration HOST_CALL = Duration.ofSeconds(30);

    /** A callee that holds this many abandoned threads is not called again until one comes back. */
    private static final int MAX_PER_CALLEE = 32;

    /** From this many in all, a callee may hold only one, which leaves room for those that work. */
    private static final int CROWDED = 256;

    private static final int MAX_IN_ALL = 1_000;

    private final class CallThread extends Thread {
        CallThread(Runnable work) {
            super(work, "watchpost-call");
            setDaemon(true);
        }

        boolean belongsTo(Deadlines owner) {
            return owner == Deadlines.this;
        }
    }

    private final ExecutorService threads = Executors.newCachedThreadPool(CallThread::new);
    private final Map<String, Integer> abandonedByCallee = new HashMap<>();
    private final FaultLog faults;
    private final boolean simulated;
    private int abandoned;

    Deadlines(FaultLog faults, boolean simulated) {
        this.faults = faults;
        this.simulated = simulated;
    }

    /**
     * Calls the host or the network, and logs a lasting fault once.
     *
     * @param part who is called, as in "the notifier"
     * @param scope tells apart those of its calls that may hang while others work, such as one channel's
     * @throws CallFailed if it throws, gives null or does not answer in time
     */
    public <T> T call(String part, String scope, Duration limit, Supplier<T> work) {
        try {
            T answer = requireNonNull(within(part, scope, limit, work));
            faults.worked(part);
            return answer;
        } catch (Timekeeper.Interrupted stopping) {
            throw stopping;
        } catch (Throwable thrown) {
            if (thrown instanceof Error error && isNotTheCallees(error)) {
                throw error;
            }
            faults.failed(part, thrown);
            throw thrown instanceof CallFailed failed
                    ? failed
                    : new CallFailed(part + " threw " + thrown.getClass().getName(), true, null);
        }
    }

    /** Like {@link #call}, for work that gives nothing. */
    public void run(String part, String scope, Duration limit, Runnable work) {
        call(part, scope, limit, () -> {
            work.run();
            return true;
        });
    }

    /** On a simulated clock, a test's own errors, such as a failed assertion or a staged crash, must reach the test. */
    private boolean isNotTheCallees(Error error) {
        return error instanceof OutOfMemoryError
                || (simulated && !(error instanceof LinkageError || error instanceof StackOverflowError));
    }

    /** The deadline alone: what the work throws is passed on, and nothing is logged. */
    public <T> T within(String part, String scope, Duration limit, Supplier<T> work) {
        boolean nested = Thread.currentThread() instanceof CallThread thread && thread.belongsTo(this);
        return simulated || nested ? work.get() : onOwnThread(part, scope, limit, work);
    }

    /** Like {@link #within}, for a limit that must hold on any clock and from any thread. */
    public <T> T onOwnThread(String part, String scope, Duration limit, Supplier<T> work) {
        Call<T> call = start(part, scope, work);
        try {
            if (call.await(limit)) {
                return call.result();
            }
        } catch (InterruptedException e) {
            call.interrupt();
            call.abandon();
            Thread.currentThread().interrupt();
            throw new Timekeeper.Interrupted();
        }
        call.interrupt();
        call.abandon();
        throw new CallFailed(part + " did not answer within " + limit.toMillis() + " ms", true, call);
    }

    /**
     * Starts work that the caller will watch over.
     *
     * @throws CallFailed if too many threads have been left behind
     */
    public <T> Call<T> start(String part, String scope, Supplier<T> work) {
        String callee = part + " " + scope;
        if (!hasRoomFor(callee)) {
            throw new CallFailed(part + " was not called, since too many earlier calls still hang", false, null);
        }
        Call<T> call = new Call<>(change -> count(callee, change));
        Map<String, String> labels = MDC.getCopyOfContextMap();
        try {
            threads.execute(() -> {
                MDC.setContextMap(labels == null ? Map.of() : labels);
                call.run(work);
            });
        } catch (RejectedExecutionException e) {
            throw new CallFailed(part + " was not called, since the runtime is shutting down", false, null);
        }
        return call;
    }

    /** The threads that were left behind and have not come back. */
    public synchronized int abandonedThreads() {
        return abandoned;
    }

    public void stop() {
        threads.shutdownNow();
    }

    private synchronized boolean hasRoomFor(String callee) {
        return abandoned < MAX_IN_ALL
                && abandonedByCallee.getOrDefault(callee, 0) < (abandoned < CROWDED ? MAX_PER_CALLEE : 1);
    }

    private synchronized void count(String callee, int change) {
        abandoned += change;
        abandonedByCallee.merge(callee, change, (held, more) -> held + more == 0 ? null : held + more);
    }
}
