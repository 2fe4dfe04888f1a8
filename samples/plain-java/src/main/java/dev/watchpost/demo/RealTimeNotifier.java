package dev.watchpost.demo;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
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

    /** What the runtime allows, beyond a call's timeout, for a send to start and for its message to show. */
    private static final Duration ABSENCE_MARGIN = Duration.ofSeconds(130);

    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(15);

    private final Notifier service;
    private final InstantSource realClock;
    private final Sleeper sleeper;
    private final Instant startedAt;
    private final Map<String, Instant> channelFreeAt = new ConcurrentHashMap<>();
    private final Map<String, Instant> inDoubtSince = new ConcurrentHashMap<>();

    RealTimeNotifier(Notifier service, InstantSource realClock, Sleeper sleeper) {
        this.service = service;
        this.realClock = realClock;
        this.sleeper = sleeper;
        startedAt = realClock.instant();
    }

    static Notifier of(Notifier service) {
        return new RealTimeNotifier(service, InstantSource.system(), wait -> Thread.sleep(wait.toMillis() + 1));
    }

    @Override
    public SendResult send(Notification notification) {
        if (!waitUntil(channelFreeAt.get(notification.channel()))) {
            return new SendResult.Retry(Duration.ZERO, "interrupted");
        }
        // Before the send, since an exception leaves it in doubt too.
        inDoubtSince.put(notification.id(), realClock.instant());
        SendResult result = service.send(notification);
        Duration rest = result instanceof SendResult.Retry retry ? retry.after() : service.pace();
        channelFreeAt.put(notification.channel(), realClock.instant().plus(rest));
        if (!(result instanceof SendResult.Unknown)) {
            inDoubtSince.remove(notification.id());
        }
        return result;
    }

    @Override
    public LookUpResult lookUp(Notification notification, Instant since) {
        // An earlier process may have sent it at any time until this one started.
        Instant settled = inDoubtSince
                .getOrDefault(notification.id(), startedAt)
                .plus(service.timeout())
                .plus(ABSENCE_MARGIN);
        // A simulated time that is still to come says nothing of when that was.
        Instant from = inDoubtSince.getOrDefault(notification.id(), since.isAfter(startedAt) ? Instant.EPOCH : since);
        Instant asked = realClock.instant();
        LookUpResult result = service.lookUp(notification, from);
        while (result instanceof LookUpResult.Absent && asked.isBefore(settled)) {
            if (!waitUntil(Collections.min(List.of(asked.plus(BETWEEN_LOOKS), settled)))) {
                return new LookUpResult.Retry(Duration.ZERO, "interrupted");
            }
            asked = realClock.instant();
            result = service.lookUp(notification, from);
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
