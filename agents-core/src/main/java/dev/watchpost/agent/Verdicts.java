package dev.watchpost.agent;

/** What an agent's model must do for a watch row to count as needing no alert. Later releases may add to these. */
public enum Verdicts {
    /** Leave it alone, and finish with a whole answer. */
    IMPLICIT,
    /** Call {@code pass_over} for it, with a reason. A row that gets neither that nor an alert stays owed. */
    EXPLICIT
}
