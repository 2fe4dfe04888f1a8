package dev.watchpost.dispatch.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trigger.Event;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stored event.
 *
 * @param payloadText the payload as it is stored
 * @param revision of the tenant's catalog when the event was dispatched; 0 until then
 * @param duplicates how often its id came again
 */
public record EventRow(
        String tenant,
        String id,
        String type,
        @Nullable String subject,
        JsonNode payload,
        String payloadText,
        Instant time,
        Instant receivedAt,
        long revision,
        int duplicates,
        @Nullable Instant lastDuplicateAt) {

    /** The event, ready to store; or {@link InvalidInputException} if its payload is past the limits. */
    public static EventRow of(String tenant, Event event, Instant now) {
        return new EventRow(
                tenant,
                event.id().orElseGet(() -> Ids.next(now)),
                event.type(),
                event.subject().orElse(null),
                event.payload(),
                JsonLimits.write("payload", event.payload()),
                event.time().orElse(now),
                now,
                0,
                0,
                null);
    }

    /** This event as it is stored once dispatched, filed under a subject so that the subject's trail finds it. */
    EventRow dispatched(long revision, @Nullable String filedUnder) {
        return new EventRow(
                tenant,
                id,
                type,
                filedUnder,
                payload,
                payloadText,
                time,
                receivedAt,
                revision,
                duplicates,
                lastDuplicateAt);
    }

    public TrailRow received() {
        return TrailRow.of(receivedAt, TrailEntry.Outcome.RECEIVED, "a " + type + " event was stored")
                .forEvent(id);
    }

    public Event toEvent() {
        Event event = Event.of(type, payload).withId(id).withTime(time);
        return subject == null ? event : event.withSubject(subject);
    }
}
