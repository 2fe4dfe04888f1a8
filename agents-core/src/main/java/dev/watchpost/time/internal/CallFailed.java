package dev.watchpost.time.internal;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call out of the library gave no answer. The message names who failed and how, and is safe to store. */
public final class CallFailed extends RuntimeException {
    private final boolean made;
    private final transient @Nullable Call<?> abandoned;

    CallFailed(String reason, boolean made, @Nullable Call<?> abandoned) {
        super(reason, null, false, false);
        this.made = made;
        this.abandoned = abandoned;
    }

    public String reason() {
        return requireNonNull(getMessage());
    }

    /** False if the callee was not even called, since too many earlier calls to it hang. */
    public boolean wasMade() {
        return made;
    }

    /** The call, if it outlived its deadline and may yet have its effect. */
    public Optional<Call<?>> abandoned() {
        return Optional.ofNullable(abandoned);
    }
}
