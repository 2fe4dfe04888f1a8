package dev.watchpost.watch;

import dev.watchpost.error.WatchpostException;

/** The query of a {@link Similar} returned more for one row than may be ranked. Other rows may still be. */
public final class TooManyCandidatesException extends WatchpostException {
    /** A failure whose message names the limit. */
    public TooManyCandidatesException(String message) {
        super(message);
    }
}
