package dev.watchpost.testkit;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.testkit.Faults.Kind;
import dev.watchpost.testkit.Faults.Port;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** Fails within a notifier's contract: it asks for a retry, or rejects, only what it has not posted. */
@SuppressWarnings("NullAway") // Null is the garbage.
record FaultyNotifier(FaultPlan plan, Notifier notifier) implements Notifier {
    private static final Duration RETRY = Duration.ofMinutes(1);

    @Override
    public SendResult send(Notification notification) {
        return post("send", () -> notifier.send(notification));
    }

    @Override
    public SendResult update(String messageId, Notification notification) {
        return post("update", () -> notifier.update(messageId, notification));
    }

    private SendResult post(String call, Supplier<SendResult> real) {
        Kind kind = plan.strike(Port.NOTIFIER, call).orElse(null);
        if (kind == null) {
            return real.get();
        }
        if (kind == Kind.LOST_ANSWER || kind == Kind.GARBAGE) {
            SendResult unused = real.get();
        }
        String what = FaultPlan.describe(kind);
        return switch (kind) {
            case OUTAGE -> new SendResult.Retry(RETRY, what);
            case HANG, LOST_ANSWER -> new SendResult.Unknown(what);
            case GARBAGE -> null;
            case REFUSAL -> new SendResult.Rejected(what);
        };
    }

    @Override
    public LookUpResult lookUp(Notification notification, Instant since) {
        Kind kind = plan.strike(Port.NOTIFIER, "lookUp").orElse(null);
        if (kind == null) {
            return notifier.lookUp(notification, since);
        }
        return kind == Kind.GARBAGE ? null : new LookUpResult.Retry(RETRY, FaultPlan.describe(kind));
    }

    @Override
    public List<String> split(String markdown) {
        return notifier.split(markdown);
    }

    @Override
    public Duration pace() {
        return notifier.pace();
    }

    @Override
    public Duration timeout() {
        return notifier.timeout();
    }

    @Override
    public void check(String channel) {
        notifier.check(channel);
    }
}
