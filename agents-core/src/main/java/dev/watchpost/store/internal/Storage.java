package dev.watchpost.store.internal;

import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.store.Store;
import java.time.Duration;
import java.time.InstantSource;
import java.util.function.Consumer;
import java.util.function.Function;

/** The inside of a {@link Store}. Every method throws {@link StoreUnavailableException} when the database fails. */
public interface Storage extends Store {
    /** Connects and migrates. Each call is matched by one {@link #release()}. */
    void open(InstantSource clock, Duration lease);

    /**
     * Connects without changing the store. If it has no tables, this gives false and needs no {@link #release()}.
     *
     * @throws dev.watchpost.error.WatchpostException if it has another format
     */
    boolean openAsItIs(InstantSource clock, Duration lease);

    void release();

    /** Runs the work in one transaction. After a deadlock it is run again, so it must change nothing else. */
    <T> T write(Function<Tx, T> work);

    default void change(Consumer<Tx> work) {
        write(tx -> {
            work.accept(tx);
            return true;
        });
    }

    /** Runs queries outside a transaction. */
    <T> T read(Function<Tx, T> work);

    /** The store's own implementation of something that a host may replace, such as the tag ledger. */
    <T> T service(Class<T> type);

    /** A new, empty store that lasts as long as the runtime that is given it. */
    Store scratch();

    /** Starts doing the tasks that fall due: on threads, or on the thread that advances a simulated clock. */
    Workers startWorkers(Workers.Options options, InstantSource clock, Consumer<Task> handler);
}
