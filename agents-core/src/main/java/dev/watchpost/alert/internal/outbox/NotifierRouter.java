package dev.watchpost.alert.internal.outbox;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/**
 * Hands each message to the notifier that serves its channel, so that one outbox serves them all.
 *
 * @param byPrefix the notifiers of channels that start so; the host's notifier has all others, and sets pace and time-out
 */
public record NotifierRouter(Notifier hosts, Map<String, Notifier> byPrefix) implements Notifier {
    @Override
    public SendResult send(Notification message) {
        return notifierOf(message).send(message);
    }

    @Override
    public LookUpResult lookUp(Notification message, Instant since) {
        return notifierOf(message).lookUp(message, since);
    }

    @Override
    public SendResult update(String messageId, Notification message) {
        return notifierOf(message).update(messageId, message);
    }

    @Override
    public Duration pace() {
        return hosts.pace();
    }

    @Override
    public Duration timeout() {
        return hosts.timeout();
    }

    private Notifier notifierOf(Notification message) {
        return byPrefix.entrySet().stream()
                .filter(route -> message.channel().startsWith(route.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(hosts);
    }
}
