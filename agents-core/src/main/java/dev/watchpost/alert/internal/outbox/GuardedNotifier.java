package dev.watchpost.alert.internal.outbox;

import static java.util.Objects.requireNonNull;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.internal.Redacted;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns what a host's notifier throws into the answer that is safe: we do not know. */
public record GuardedNotifier(Notifier notifier) implements Notifier {
    private static final Logger LOG = LoggerFactory.getLogger(GuardedNotifier.class);

    @Override
    public SendResult send(Notification notification) {
        try {
            return requireNonNull(notifier.send(notification));
        } catch (RuntimeException e) {
            return new SendResult.Unknown(describe(notification, e));
        }
    }

    @Override
    public LookUpResult lookUp(Notification notification, Instant since) {
        try {
            return requireNonNull(notifier.lookUp(notification, since));
        } catch (RuntimeException e) {
            return new LookUpResult.Retry(Duration.ofMinutes(1), describe(notification, e));
        }
    }

    @Override
    public SendResult update(String messageId, Notification notification) {
        try {
            return requireNonNull(notifier.update(messageId, notification));
        } catch (RuntimeException e) {
            return new SendResult.Unknown(describe(notification, e));
        }
    }

    @Override
    public Duration pace() {
        return notifier.pace();
    }

    @Override
    public Duration timeout() {
        return notifier.timeout();
    }

    private static String describe(Notification notification, RuntimeException e) {
        LOG.warn("The notifier threw on message {}", notification.id(), Redacted.of(e));
        return "the notifier threw " + e.getClass().getName();
    }
}
