package dev.watchpost.run.internal.session;

import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.Setback;
import org.jspecify.annotations.Nullable;

/** Unwinds a run that must end for a named reason. Its message is stored, so it holds no secret. */
public final class RunStopped extends RunSignal {
    private final transient Ending ending;
    private final @Nullable Throwable fault;

    public RunStopped(RunReason reason, String detail) {
        this(reason, detail, null);
    }

    /** @param fault what a dependency threw, which decides whether and when the work is tried again */
    public RunStopped(RunReason reason, String detail, @Nullable Throwable fault) {
        super(detail);
        this.ending = Ending.failed(reason, detail);
        this.fault = fault;
    }

    public RunStopped(Setback setback) {
        super(setback.detail());
        this.ending = Ending.of(setback);
        this.fault = null;
    }

    public Ending ending() {
        return ending;
    }

    public @Nullable Throwable fault() {
        return fault;
    }
}
