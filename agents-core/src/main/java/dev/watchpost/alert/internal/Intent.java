package dev.watchpost.alert.internal;

import dev.watchpost.alert.Notification;
import dev.watchpost.ledger.TagKey;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The decision to post a message. It never changes, and its notification's id owns the tag.
 *
 * @param key unique within the run, so that a resumed run raises nothing twice
 * @param shadow whether the message is only recorded
 */
public record Intent(
        Notification notification,
        String agent,
        @Nullable String runId,
        String key,
        boolean shadow,
        Instant createdAt) {
    private static final String SHADOW = "shadow:";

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
                .flatMap(subject -> notification.tag().map(tag -> new TagKey(tenant(), subject, apart(tag, shadow))));
    }

    /** A tag's or an agent's name as it is stored. No slug has a colon, so a shadow's state never meets live state. */
    public static String apart(String name, boolean shadow) {
        return shadow ? SHADOW + name : name;
    }

    public static boolean isApart(String name) {
        return name.startsWith(SHADOW);
    }
}
