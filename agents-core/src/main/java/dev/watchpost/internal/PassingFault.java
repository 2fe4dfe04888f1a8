package dev.watchpost.internal;

import dev.watchpost.error.WatchpostException;
import org.jspecify.annotations.Nullable;

/**
 * Thrown by an adapter when what it talks to is away for now, so that the work is tried again later. The message is
 * stored with the run, so it holds no secret.
 */
public final class PassingFault extends WatchpostException {
    private final boolean tooSlow;

    private PassingFault(String message, boolean tooSlow, @Nullable Throwable cause) {
        super(message, cause);
        this.tooSlow = tooSlow;
    }

    /** No connection, no answer, or an answer that says to come back later. */
    public static PassingFault unavailable(String message, @Nullable Throwable cause) {
        return new PassingFault(message, false, cause);
    }

    /** The server is there and stopped one query at its time limit, which says nothing of other agents' queries. */
    public static PassingFault tooSlow(String message) {
        return new PassingFault(message, true, null);
    }

    public boolean isTooSlow() {
        return tooSlow;
    }
}
