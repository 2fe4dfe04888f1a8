package dev.watchpost.trigger;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One question to a {@link TriggerKind}. Immutable. */
public final class TriggerRequest {
    private final Feed feed;
    private final String tenant;
    private final Instant now;
    private final @Nullable String cursor;

    private TriggerRequest(Feed feed, String tenant, Instant now, @Nullable String cursor) {
        this.feed = feed;
        this.tenant = tenant;
        this.now = now;
        this.cursor = cursor;
    }

    /** A feed's first question. */
    public static TriggerRequest of(Feed feed, String tenant, Instant now) {
        return new TriggerRequest(feed, tenant, now, null);
    }

    /** This request from a cursor or, given null, from none. */
    public TriggerRequest withCursor(@Nullable String cursor) {
        return new TriggerRequest(feed, tenant, now, cursor);
    }

    /** What the trigger has under {@code with}; an empty object if nothing. */
    public JsonNode settings() {
        return feed.settings();
    }

    /** Whose trigger it is. */
    public String tenant() {
        return tenant;
    }

    /** The time on the runtime's clock. */
    public Instant now() {
        return now;
    }

    /** The cursor that was last committed; empty until one has been. */
    public Optional<String> cursor() {
        return Optional.ofNullable(cursor);
    }

    /** An event for the triggers that are asking. Give it a subject, or it starts a scan. */
    public Event event(Object payload) {
        return Event.of(feed.eventType(), payload);
    }

    @Override
    public String toString() {
        return "TriggerRequest[" + feed + " for " + tenant + " at " + now + "]";
    }
}
