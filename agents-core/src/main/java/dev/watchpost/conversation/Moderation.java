package dev.watchpost.conversation;

/** The verdict on a public comment. */
public record Moderation(Action action, String reason) {
    /** All that can be done with a comment. */
    public enum Action {
        /** Remove it. */
        DELETE,
        /** Show it to a person. */
        ESCALATE,
        /** Do nothing. */
        LEAVE
    }
}
