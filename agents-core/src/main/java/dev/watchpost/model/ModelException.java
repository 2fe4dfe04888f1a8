package dev.watchpost.model;

import dev.watchpost.error.WatchpostException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A model call that gave no reply. The message is stored with the run, so it must hold no key and no prompt. */
public final class ModelException extends WatchpostException {
    /** What a caller can do about the failure. */
    public enum Kind {
        /** The same request will fail again: a bad key, an unknown model, a spent quota. */
        PERMANENT,
        /** The conversation is longer than the model can read. */
        CONTEXT_TOO_LONG,
        /** The provider turned the request away for now, and charged nothing: 429, 5xx, no connection. */
        PASSING,
        /** The request went out and no usable reply came back, so it may have been charged. Worth another try. */
        IN_DOUBT
    }

    private final Kind kind;
    private final @Nullable Duration retryAfter;

    /** A failure with no advice on when to try again. */
    public ModelException(Kind kind, String message) {
        this(kind, message, null, null);
    }

    /** A failure, with the provider's {@code Retry-After} and the cause where there are any. */
    public ModelException(Kind kind, String message, @Nullable Duration retryAfter, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    /** What kind of failure this is. */
    public Kind kind() {
        return kind;
    }

    /** Whether the same request may succeed later. */
    public boolean retryable() {
        return kind == Kind.PASSING || kind == Kind.IN_DOUBT;
    }

    /** How long the provider asked us to wait. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }
}
