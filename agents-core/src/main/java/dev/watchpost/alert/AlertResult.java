package dev.watchpost.alert;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What became of an alert, as far as is known when the call returns. Immutable, and equal by content. */
public final class AlertResult {
    /** The ways a request to alert can end. Later releases may add to these. */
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

    private final Outcome outcome;
    private final @Nullable String messageId;
    private final String detail;

    private AlertResult(Outcome outcome, @Nullable String messageId, String detail) {
        this.outcome = outcome;
        this.messageId = messageId;
        this.detail = detail;
    }

    /** The result for a message that the notifier has accepted. */
    public static AlertResult posted(String messageId) {
        return new AlertResult(Outcome.POSTED, messageId, "");
    }

    /** A result with no message id. */
    public static AlertResult of(Outcome outcome, String detail) {
        return new AlertResult(outcome, null, detail);
    }

    /** How the request ended. */
    public Outcome outcome() {
        return outcome;
    }

    /** The notifier's id for the message, once it is posted. */
    public Optional<String> messageId() {
        return Optional.ofNullable(messageId);
    }

    /** The reason in words, fit for a model or an operator; may be empty. */
    public String detail() {
        return detail;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AlertResult that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "AlertResult" + parts();
    }

    private List<Object> parts() {
        return List.of(outcome, messageId(), detail);
    }
}
