package dev.watchpost.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Carries a message to people. "Alert once" rests on its honesty: it makes one attempt, never retries by itself, and
 * answers {@link SendResult.Retry} or {@link SendResult.Rejected} only when the message certainly was not posted. An
 * exception counts as {@link SendResult.Unknown}. Implementations are thread-safe.
 */
@FunctionalInterface
public interface Notifier {
    /** Makes one attempt to post the message, within {@link #timeout()}. */
    SendResult send(Notification notification);

    /**
     * Looks for a message whose send had an unknown outcome, by {@link Notification#id()}. By default it cannot tell.
     * Where the service drops a repeat of that id, this may send the message again and answer that it is found.
     *
     * @param since when the first attempt began
     */
    default LookUpResult lookUp(Notification notification, Instant since) {
        return new LookUpResult.CannotTell("this notifier cannot look a message up");
    }

    /** Rewrites a posted message; safe to repeat. By default that is rejected. */
    default SendResult update(String messageId, Notification notification) {
        return new SendResult.Rejected("this notifier cannot update a message");
    }

    /** Splits a long Markdown body into parts that each fit one message. By default it stays whole. */
    default List<String> split(String markdown) {
        return List.of(markdown);
    }

    /** The least time between two sends to one channel, which the runtime keeps across nodes. None by default. */
    default Duration pace() {
        return Duration.ZERO;
    }

    /** The longest that one send can take. Thirty seconds by default. */
    default Duration timeout() {
        return Duration.ofSeconds(30);
    }

    /**
     * Checks a channel that an agent names, without calling anybody. By default every one passes.
     *
     * @throws dev.watchpost.error.InvalidInputException if no message to it could arrive
     */
    default void check(String channel) {}
}
