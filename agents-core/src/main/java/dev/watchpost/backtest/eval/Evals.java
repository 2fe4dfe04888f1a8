package dev.watchpost.backtest.eval;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.store.Query;

/** One tenant's evals. Thread-safe. Hosts use this; they do not implement it. */
public interface Evals {
    /**
     * Freezes the newest matching runs, up to the query's limit, that succeeded with a model and still have their
     * transcripts. Each case expects what its run did, so read the set and correct it before relying on it.
     *
     * <p>Turns of a conversation are left out. An alert that the run asked for and was refused, as already tagged or
     * silenced, is listed under {@code ignore}.
     *
     * @throws InvalidInputException if there is no such run
     */
    EvalSet cut(Query runs);

    /**
     * Runs each case in a scratch runtime on the calling thread. It calls the runtime's models, reads none of the host's
     * data and changes nothing that is live.
     *
     * @throws InvalidInputException if an agent needs what this runtime lacks, or a scratch store is not empty
     */
    EvalReport run(Eval eval);
}
