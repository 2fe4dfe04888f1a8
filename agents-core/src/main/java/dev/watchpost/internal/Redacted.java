package dev.watchpost.internal;

import org.jspecify.annotations.Nullable;

/** Stands in for an exception from a host's code in a log: its types and stack, without messages that may be secret. */
public final class Redacted extends RuntimeException {
    private static final int MAX_CAUSES = 5;

    private Redacted(Throwable original, int causesLeft) {
        super(original.getClass().getName(), causeOf(original, causesLeft));
        setStackTrace(original.getStackTrace());
    }

    public static Redacted of(Throwable original) {
        return new Redacted(original, MAX_CAUSES);
    }

    private static @Nullable Redacted causeOf(Throwable original, int causesLeft) {
        Throwable cause = original.getCause();
        return cause == null || causesLeft == 0 ? null : new Redacted(cause, causesLeft - 1);
    }
}
