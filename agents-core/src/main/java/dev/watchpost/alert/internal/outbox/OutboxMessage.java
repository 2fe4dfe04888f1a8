package dev.watchpost.alert.internal.outbox;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.alert.Notification;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.internal.Text;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.store.internal.Ids;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The decision to post a message. Where it goes and what it says never change.
 *
 * @param key unique within the run, so that a resumed run raises nothing twice
 * @param shadow whether the message is only recorded
 * @param notBefore later than its creation if quiet hours or a silence hold it
 * @param threaded whether it joins the thread of an open alert on its subject
 * @param origin the first message of the alert that this one repeats elsewhere, or escalates
 */
public record OutboxMessage(
        Notification notification,
        String agent,
        @Nullable String runId,
        String key,
        boolean shadow,
        Instant createdAt,
        Instant notBefore,
        boolean threaded,
        @Nullable String origin) {

    /** A message that goes out at once, and by itself. */
    public OutboxMessage(
            Notification notification,
            String agent,
            @Nullable String runId,
            String key,
            boolean shadow,
            Instant createdAt) {
        this(notification, agent, runId, key, shadow, createdAt, createdAt, false, null);
    }

    OutboxMessage heldUntil(Instant time) {
        return new OutboxMessage(notification, agent, runId, key, shadow, createdAt, time, threaded, origin);
    }

    public OutboxMessage inThread(String messageId) {
        Notification reply = notification.toBuilder().thread(messageId).build();
        return new OutboxMessage(reply, agent, runId, key, shadow, createdAt, notBefore, threaded, origin);
    }

    /** The same alert for one more destination. */
    public OutboxMessage copyTo(String destination) {
        Notification copy = notification.toBuilder()
                .id(Ids.next(createdAt))
                .channel(destination)
                .build();
        return new OutboxMessage(
                copy,
                agent,
                runId,
                "copy:" + Text.sha256(destination) + " " + key,
                shadow,
                createdAt,
                notBefore,
                threaded,
                id());
    }

    /** What all of an alert's messages have in common, and claim its tag under. */
    public String alertId() {
        return requireNonNullElse(origin, id());
    }

    public String id() {
        return notification.id();
    }

    public String tenant() {
        return notification.tenant();
    }

    public String channel() {
        return notification.channel();
    }

    /** The tag that must be claimed before the message is sent; only alerts have one. */
    public Optional<TagKey> tagKey() {
        if (notification.kind() != Notification.Kind.ALERT) {
            return Optional.empty();
        }
        return notification
                .subject()
                .flatMap(subject ->
                        notification.tag().map(tag -> new TagKey(tenant(), subject, ShadowNames.of(tag, shadow))));
    }
}
