package dev.watchpost.store.internal;

import dev.watchpost.store.Store;
import java.util.Optional;
import java.util.function.Function;

/** A store on which publishing joins the host's transactions. */
public interface JoiningStore extends Store {
    Storage storage();

    /**
     * Runs the work in the transaction that the host has open on this thread, and leaves that open. Empty if there is
     * none on the store's database.
     */
    <T> Optional<T> inHostsTransaction(Function<Tx, T> work);

    /** Says whether the host has a transaction open elsewhere, and will run the action once that has committed. */
    boolean afterHostsCommit(Runnable action);
}
