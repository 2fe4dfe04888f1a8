package dev.watchpost.slack;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.SendResult;
import java.time.Duration;

/** A call did not succeed. The message is fit to show an operator, and holds no token. */
final class SlackFailure extends RuntimeException {
    static final Duration DEFAULT_WAIT = Duration.ofSeconds(5);

    enum Kind {
        /** Nothing was done, and a later try may work. */
        PASSING,
        /** Nothing was done, and nothing will be until somebody mends the cause. */
        PERMANENT,
        /** It may have been done. */
        IN_DOUBT
    }

    private final Kind kind;
    private final String code;
    private final String reason;
    private final Duration wait;

    SlackFailure(Kind kind, String code, String reason, Duration wait) {
        super(reason);
        this.kind = kind;
        this.code = code;
        this.reason = reason;
        this.wait = wait;
    }

    static SlackFailure passing(String reason) {
        return new SlackFailure(Kind.PASSING, "", reason, DEFAULT_WAIT);
    }

    static SlackFailure permanent(String reason) {
        return new SlackFailure(Kind.PERMANENT, "", reason, DEFAULT_WAIT);
    }

    static SlackFailure inDoubt(String reason) {
        return new SlackFailure(Kind.IN_DOUBT, "", reason, DEFAULT_WAIT);
    }

    boolean isPermanent() {
        return kind == Kind.PERMANENT;
    }

    boolean hasCode(String code) {
        return this.code.equals(code);
    }

    /** Whether Slack knows no such conversation or person, or will not let the app look for a person. */
    boolean foundNoDestination() {
        return hasCode("channel_not_found") || (isPermanent() && reason.startsWith("conversations.open:"));
    }

    /** This failure, of a call that only prepares a post and so leaves no doubt about that. */
    SlackFailure beforePosting() {
        return kind == Kind.IN_DOUBT ? new SlackFailure(Kind.PASSING, code, reason, wait) : this;
    }

    SlackFailure hiding(String token) {
        return new SlackFailure(kind, code, reason.replace(token, "[hidden]"), wait);
    }

    SendResult asSendResult() {
        return switch (kind) {
            case PASSING -> new SendResult.Retry(wait, reason);
            case PERMANENT -> new SendResult.Rejected(reason);
            case IN_DOUBT -> new SendResult.Unknown(reason);
        };
    }

    LookUpResult asLookUpResult() {
        return kind == Kind.PERMANENT ? new LookUpResult.CannotTell(reason) : new LookUpResult.Retry(wait, reason);
    }
}
