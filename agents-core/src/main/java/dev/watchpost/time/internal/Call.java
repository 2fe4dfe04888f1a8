package dev.watchpost.time.internal;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work on a thread of its own, which whoever waits for it can walk away from. Thread-safe. */
public final class Call<T> {
    private final CompletableFuture<Supplier<T>> outcome = new CompletableFuture<>();
    private final IntConsumer countAbandoned;
    private @Nullable Thread thread;
    private boolean interrupted;
    private boolean abandoned;
    private boolean ended;

    /** @param countAbandoned given 1 when the call is abandoned, and -1 if it ends after all */
    Call(IntConsumer countAbandoned) {
        this.countAbandoned = countAbandoned;
    }

    void run(Supplier<T> work) {
        begin();
        Supplier<T> result;
        try {
            T answer = work.get();
            result = () -> answer;
        } catch (Throwable thrown) {
            result = () -> rethrow(thrown);
        }
        end();
        outcome.complete(result);
    }

    /** Says whether it ended within this much real time. */
    public boolean await(Duration limit) throws InterruptedException {
        try {
            outcome.get(TimeUnit.MILLISECONDS.convert(limit), TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw new IllegalStateException("a call's outcome is always a supplier", e);
        }
    }

    /** What the work gave; or throws what it threw. Ask only once it has ended. */
    public T result() {
        return outcome.join().get();
    }

    /** Acts once the work has ended: on its thread, or on this one if it has ended already. */
    public void whenEnded(Runnable action) {
        CompletableFuture<Void> unused = outcome.thenRun(action);
    }

    public synchronized void interrupt() {
        interrupted = true;
        if (thread != null) {
            thread.interrupt();
        }
    }

    /** Nobody waits for it any more. Its thread is counted until it comes back. */
    public synchronized void abandon() {
        if (!ended && !abandoned) {
            abandoned = true;
            countAbandoned.accept(1);
        }
    }

    private synchronized void begin() {
        thread = Thread.currentThread();
        if (interrupted) {
            thread.interrupt();
        }
    }

    private synchronized void end() {
        thread = null;
        ended = true;
        Thread.interrupted();
        if (abandoned) {
            countAbandoned.accept(-1);
        }
    }

    /** Code in other JVM languages throws checked exceptions that it never declared. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T, E extends Throwable> T rethrow(Throwable thrown) throws E {
        throw (E) thrown;
    }
}
