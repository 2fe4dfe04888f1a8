package dev.watchpost.demo;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets a runtime on a simulated clock talk to a service that lives in real time. Waits that the runtime would skip are
 * kept here: the channel's pace, a {@code Retry-After}, and the time that a lost message may need to show up.
 */
final class RealTimeNotifier implements Notifier {
    interface Sleeper {
        void sleep(Duration duration) throws InterruptedException;
    }

    private final Notifier service;
    private final InstantSource realClock;
    private final Sleeper sleeper;
    private final Map<String, Instant> channelFreeAt = new ConcurrentHashMap<>();
    private final Map<String, Instant> inDoubtSince = new ConcurrentHashMap<>();

    RealTimeNotifier(Notifier service, InstantSource realClock, Sleeper sleeper) {
        this.service = service;
        this.realClock = realClock;
        this.sleeper = sleeper;
    }

    static Notifier of(Notifier service) {
        return new RealTimeNotifier(service, InstantSource.system(), wait -> Thread.sleep(wait.toMillis() + 1));
    }

    @Override
    public SendResult send(Notification notification) {
        if (!waitUntil(channelFreeAt.get(notification.channel()))) {
            return new SendResult.Retry(Duration.ZERO, "interrupted");
        }
        Instant started = realClock.instant();
        SendResult result = service.send(notification);
        Duration rest = result instanceof SendResult.Retry retry ? retry.after() : service.pace();
        channelFreeAt.put(notification.channel(), realClock.instant().plus(rest));
        if (result instanceof SendResult.Unknown) {
            inDoubtSince.put(notification.id(), started);
        }
        return result;
    }

    @Override
    public LookUpResult lookUp(Notification notification, Instant since) {
        Instant sent = inDoubtSince.getOrDefault(notification.id(), since);
        LookUpResult result = service.lookUp(notification, sent);
        Instant settled = sent.plus(service.timeout());
        if (result instanceof LookUpResult.Absent && realClock.instant().isBefore(settled)) {
            return waitUntil(settled)
                    ? service.lookUp(notification, sent)
                    : new LookUpResult.Retry(Duration.ZERO, "interrupted");
        }
        if (result instanceof LookUpResult.Retry retry) {
            waitUntil(realClock.instant().plus(retry.after()));
        }
        return result;
    }

    @Override
    public SendResult update(String messageId, Notification notification) {
        return service.update(messageId, notification);
    }

    @Override
    public List<String> split(String markdown) {
        return service.split(markdown);
    }

    @Override
    public Duration timeout() {
        return service.timeout();
    }

    /** False if the wait was interrupted. */
    private boolean waitUntil(@Nullable Instant instant) {
        Instant now = realClock.instant();
        try {
            if (instant != null && instant.isAfter(now)) {
                sleeper.sleep(Duration.between(now, instant));
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
