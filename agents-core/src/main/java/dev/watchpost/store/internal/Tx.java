package dev.watchpost.store.internal;

import java.time.Instant;

/** One transaction. It is never held during a call to a model, a notifier or the host. */
public interface Tx {
    /** A concept's rows. Each package declares its own table interface, and the JDBC module implements it. */
    <T> T table(Class<T> type);

    /** {@link Storage#service}, working inside this transaction. */
    <T> T service(Class<T> type);

    /** Holds a named lock, across nodes, until the transaction ends. */
    void lock(String... nameParts);

    /** The same for a caller whose very next act is a statement, with which the lock can share a round trip. */
    void lockBeforeNextStatement(String... nameParts);

    /** Adds a task, and gives its id. */
    String schedule(Task.Kind kind, String tenant, String key, Instant due);

    /** Removes a task that no row names any more, unless a worker has it. This only tidies up. */
    void cancel(Task.Kind kind, String taskId);

    /** Ends a task with this commit rather than with one of its own. */
    void complete(Task task);

    void afterCommit(Runnable action);
}
