package dev.watchpost.demo;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import java.time.Instant;

/** Accepts every message. Printing is left to the {@link Reporter}, which does the same for messages sent to Slack. */
final class TerminalNotifier implements Notifier {
    @Override
    public SendResult send(Notification notification) {
        return new SendResult.Sent(notification.id());
    }

    /** A send that a crash cut short has not been printed yet, and will be once it counts as sent. */
    @Override
    public LookUpResult lookUp(Notification notification, Instant since) {
        return new LookUpResult.Found(notification.id());
    }

    @Override
    public SendResult update(String messageId, Notification notification) {
        return new SendResult.Sent(messageId);
    }
}
