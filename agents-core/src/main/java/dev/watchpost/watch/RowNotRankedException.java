package dev.watchpost.watch;

import dev.watchpost.error.WatchpostException;

/** One row's candidates could not be ranked, being too many or unreadable. Those of other rows may still be. */
public final class RowNotRankedException extends WatchpostException {
    /** A failure whose message names the cause. */
    public RowNotRankedException(String message) {
        super(message);
    }
}
