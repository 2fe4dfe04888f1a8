package dev.watchpost.error;

/** Someone else changed the thing first. Read it again, and decide again. */
public final class ConflictException extends WatchpostException {
    /** A conflict, described for an operator. */
    public ConflictException(String message) {
        super(message);
    }
}
