package dev.watchpost.run.internal;

import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.time.internal.Timekeeper;

/** Unwinds a run through tools and agents' code. Whoever catches exceptions from those must let it pass. */
public class RunSignal extends RuntimeException {
    /** The run was cancelled, or another worker has it now. */
    static final class Fenced extends RunSignal {
        Fenced() {
            super("the run is no longer this worker's");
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
