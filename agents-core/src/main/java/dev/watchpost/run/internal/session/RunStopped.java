package dev.watchpost.run.internal.session;

import static java.util.Objects.requireNonNull;

import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.queue.Ending;

/** Unwinds a run that must fail for a named reason. Its message is stored, so it holds no secret. */
public final class RunStopped extends RunSignal {
    private final RunReason reason;

    public RunStopped(RunReason reason, String detail) {
        super(detail);
        this.reason = reason;
    }

    public Ending ending() {
        return Ending.failed(reason, requireNonNull(getMessage()));
    }
}
