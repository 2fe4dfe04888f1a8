package dev.watchpost.alert.internal.outbox;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.SendResult;
import dev.watchpost.time.internal.Call;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** Holds a notifier to its time-out, and turns a call that gives no answer into the answer that is safe. */
public record GuardedNotifier(NotifierRouter router, Deadlines deadlines) {
    /** Leaves it to the notifier's own time-out to strike first, which knows more. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    /** A look-up may take many requests. */
    private static final int TIMEOUTS_PER_LOOK_UP = 6;

    private static final Duration RETRY = Duration.ofMinutes(1);

    /** @param inTheAir the call, if it outlived its deadline and may yet post the message */
    public record Attempt(SendResult result, Optional<Call<?>> inTheAir) {}

    public Attempt send(Notification message) {
        try {
            return new Attempt(
                    call(message, timeout(message), to -> to.notifier().send(to.message())), Optional.empty());
        } catch (CallFailed e) {
            return new Attempt(failure(e), e.abandoned());
        }
    }

    /** What came of a send that was in the air, and has ended. */
    public static SendResult lateResult(Call<?> send) {
        try {
            if (send.result() instanceof SendResult result) {
                return result;
            }
        } catch (Exception | LinkageError e) {
            return new SendResult.Unknown("the notifier threw " + e.getClass().getName());
        }
        return new SendResult.Unknown("the notifier gave no result");
    }

    public LookUpResult lookUp(Notification message, Instant since) {
        try {
            return call(
                    message,
                    timeout(message).multipliedBy(TIMEOUTS_PER_LOOK_UP),
                    to -> to.notifier().lookUp(to.message(), since));
        } catch (CallFailed e) {
            return new LookUpResult.Retry(RETRY, e.reason());
        }
    }

    SendResult update(String messageId, Notification message) {
        try {
            return call(message, timeout(message), to -> to.notifier().update(messageId, to.message()));
        } catch (CallFailed e) {
            return failure(e);
        }
    }

    public Duration pace(Notification message) {
        return router.pace(message.channel());
    }

    public Duration timeout(Notification message) {
        return router.timeout(message.channel());
    }

    private <T> T call(Notification message, Duration limit, Function<NotifierRouter.Route, T> work) {
        String part = ChannelRow.isCallback(message.channel()) ? "the host's receiver" : "the notifier";
        return deadlines.call(
                part,
                message.tenant() + " " + message.channel(),
                limit.plus(GRACE),
                () -> work.apply(router.route(message)));
    }

    private static SendResult failure(CallFailed e) {
        return e.wasMade() ? new SendResult.Unknown(e.reason()) : new SendResult.Retry(RETRY, e.reason());
    }
}
