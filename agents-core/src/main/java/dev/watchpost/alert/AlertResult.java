package dev.watchpost.alert;

import org.jspecify.annotations.Nullable;

/**
 * What became of an alert, as far as is known when the call returns.
 *
 * @param messageId the notifier's id for the message, once it is posted
 * @param detail the reason in words, fit for a model or an operator; may be empty
 */
public record AlertResult(Outcome outcome, @Nullable String messageId, String detail) {
    /** The ways a request to alert can end. */
    public enum Outcome {
        /** The notifier accepted it. */
        POSTED,
        /** It is stored and will be delivered; do not ask again. */
        QUEUED,
        /** People have been told already, or are about to be. */
        ALREADY_TAGGED,
        /** The notifier will never accept it as things stand. The subject stays untagged. */
        REJECTED,
        /** The run has raised as many alerts as it may. The subject stays untagged, for the next run. */
        LIMIT_REACHED,
        /** The host knows no such subject. */
        UNKNOWN_SUBJECT,
        /** The tag is malformed, in another agent's namespace, or not among the agent's flags. */
        TAG_REFUSED,
        /** An operator has silenced it. The subject stays untagged. */
        SILENCED
    }
}
