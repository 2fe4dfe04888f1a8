package dev.watchpost.run.internal.queue;

import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.internal.Tx;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a worker leaves a run: ended, or set aside until {@link RunQueue#resume} is called.
 *
 * @param alongside written in the same transaction, after the run's own row
 * @param setback why the run's work is still to be done; null if it is not
 */
public record Ending(
        RunStatus status,
        @Nullable RunReason reason,
        String detail,
        String output,
        Consumer<Tx> alongside,
        @Nullable Setback setback) {
    public Ending(RunStatus status, @Nullable RunReason reason, String detail, String output, Consumer<Tx> alongside) {
        this(status, reason, detail, output, alongside, null);
    }

    public static Ending succeeded(RunReason reason, String detail, String output) {
        return new Ending(RunStatus.SUCCEEDED, reason, detail, output, tx -> {});
    }

    public static Ending failed(RunReason reason, String detail) {
        return new Ending(RunStatus.FAILED, reason, detail, "", tx -> {})
                .owing(Setback.usualFor(reason, detail).orElse(null));
    }

    /** A run that was put off has tried nothing, so it has not failed. */
    public static Ending of(Setback setback) {
        RunStatus status = setback.reason() == RunReason.PUT_OFF ? RunStatus.CANCELLED : RunStatus.FAILED;
        return new Ending(status, setback.reason(), setback.detail(), "", tx -> {}, setback);
    }

    public static Ending cancelled(RunReason reason, String detail) {
        return new Ending(RunStatus.CANCELLED, reason, detail, "", tx -> {});
    }

    public static Ending setAside(RunStatus status, String detail) {
        return new Ending(status, null, detail, "", tx -> {});
    }

    public Ending and(Consumer<Tx> more) {
        return new Ending(status, reason, detail, output, alongside.andThen(more), setback);
    }

    public Ending owing(@Nullable Setback why) {
        return new Ending(status, reason, detail, output, alongside, why);
    }
}
