package dev.watchpost.backtest;

import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.watch.WatchSource;
import java.time.Instant;
import java.util.Optional;

/**
 * The host's data as it was at each instant of a backtest: history tables read through {@code :now}, or a copy. It is
 * called from the thread that runs the backtest.
 */
@FunctionalInterface
public interface PastData {
    /** What watch queries and the query tools read in place of the runtime's data. */
    WatchSource source();

    /** Called before each run, with instants that never go back. An exception ends the backtest. */
    default void advanceTo(Instant instant) {}

    /** What replaces the runtime's look-up of subjects, if anything does. Its {@code onAlert} is never called. */
    default Optional<SubjectLookup> subjects() {
        return Optional.empty();
    }
}
