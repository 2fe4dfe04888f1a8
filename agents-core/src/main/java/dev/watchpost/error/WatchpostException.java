package dev.watchpost.error;

import org.jspecify.annotations.Nullable;

/** The root of every exception that Watchpost throws for a reason of its own. */
public class WatchpostException extends RuntimeException {
    /** A failure whose message is fit to show an operator. */
    public WatchpostException(String message) {
        super(message);
    }

    /** A failure whose message is fit to show an operator, with what caused it. */
    public WatchpostException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
