package dev.watchpost.feedback;

/** What people say of an alert, or of the lack of one. Later releases may add to these. */
public enum Rating {
    /** It was worth reading. */
    USEFUL,
    /** It was a false alert. */
    NOT_USEFUL,
    /** There should have been an alert, and there was none. */
    MISSED,
    /** As many people found it useful as did not. It counts neither way, and is never one person's rating. */
    DISPUTED
}
