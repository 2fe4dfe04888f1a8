package dev.watchpost.trigger;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.Text;
import dev.watchpost.ledger.Subjects;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that happened in the host's world. Immutable, as long as nobody changes the payload's tree. */
public final class Event {
    private static final int MAX_NAME_LENGTH = 200;

    private final String type;
    private final JsonNode payload;
    private final @Nullable String id;
    private final @Nullable String subject;
    private final @Nullable Instant time;

    private Event(
            String type, JsonNode payload, @Nullable String id, @Nullable String subject, @Nullable Instant time) {
        this.type = type;
        this.payload = payload;
        this.id = id;
        this.subject = subject;
        this.time = time;
    }

    /**
     * An event of a type such as {@code ticket_updated}.
     *
     * @param payload a Jackson tree, or a map, list or record that Jackson can turn into one
     * @throws InvalidInputException if the type is blank or longer than 200 characters, or the payload is cyclic or far past
     *     the limits that {@code publish} sets
     */
    public static Event of(String type, Object payload) {
        return new Event(checked("type", type), Json.clean(JsonLimits.tree("payload", payload)), null, null, null);
    }

    /** This event with the sender's delivery id, of at most 200 characters. A second event with that id is dropped. */
    public Event withId(String id) {
        return new Event(type, payload, checked("id", id), subject, time);
    }

    /**
     * This event with what it is about, so that the subject's trail shows it even when no trigger listens. A trigger's
     * own {@code subject} path comes first for the run that it starts.
     */
    public Event withSubject(Object subject) {
        return new Event(type, payload, id, Subjects.of(subject), time);
    }

    /** This event with the time at which it happened; by default, when it is published. */
    public Event withTime(Instant time) {
        return new Event(type, payload, id, subject, time);
    }

    /** The name that triggers listen for. */
    public String type() {
        return type;
    }

    /** What conditions are tried on and the run is shown. */
    public JsonNode payload() {
        return payload;
    }

    /** The delivery id, if one was given. */
    public Optional<String> id() {
        return Optional.ofNullable(id);
    }

    /** What the event is about, if that was given. */
    public Optional<String> subject() {
        return Optional.ofNullable(subject);
    }

    /** When it happened, if that was given. */
    public Optional<Instant> time() {
        return Optional.ofNullable(time);
    }

    static String checked(String field, String value) {
        if (value.isBlank() || value.length() > MAX_NAME_LENGTH) {
            throw new InvalidInputException("event " + field, "must have 1 to " + MAX_NAME_LENGTH + " characters");
        }
        return Text.clean(value);
    }

    @Override
    public String toString() {
        return "Event[" + type + (id == null ? "" : " " + id) + "]";
    }
}
