package dev.watchpost.run.internal.session;

import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;

/** Unwinds a run through tools and agents' code. Whoever catches exceptions from those must let it pass. */
public class RunSignal extends RuntimeException {
    /** The run was cancelled, or another worker has it now. */
    static final class Fenced extends RunSignal {
        Fenced() {
            super("the run is no longer this worker's");
        }
    }

    /** The run cannot go on just now. It gives up its worker, keeps its series, and resumes after the wait. */
    public static final class Postponed extends RunSignal {
        final Duration delay;

        public Postponed(String reason, Duration delay) {
            super(reason);
            this.delay = delay;
        }
    }

    protected RunSignal(String message) {
        super(message, null, false, false);
    }

    /** Rethrows what is meant for the runtime rather than a failure of the host's code. */
    public static void letPass(RuntimeException e) {
        if (e instanceof RunSignal || e instanceof StoreUnavailableException || e instanceof Timekeeper.Interrupted) {
            throw e;
        }
    }
}
