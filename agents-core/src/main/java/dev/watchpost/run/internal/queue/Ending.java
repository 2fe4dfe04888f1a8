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
 */
public record Ending(
        RunStatus status, @Nullable RunReason reason, String detail, String output, Consumer<Tx> alongside) {
    public static Ending succeeded(RunReason reason, String detail, String output) {
        return new Ending(RunStatus.SUCCEEDED, reason, detail, output, tx -> {});
    }

    public static Ending failed(RunReason reason, String detail) {
        return new Ending(RunStatus.FAILED, reason, detail, "", tx -> {});
    }

    public static Ending cancelled(RunReason reason, String detail) {
        return new Ending(RunStatus.CANCELLED, reason, detail, "", tx -> {});
    }

    public static Ending setAside(RunStatus status, String detail) {
        return new Ending(status, null, detail, "", tx -> {});
    }

    public Ending and(Consumer<Tx> more) {
        return new Ending(status, reason, detail, output, alongside.andThen(more));
    }
}
