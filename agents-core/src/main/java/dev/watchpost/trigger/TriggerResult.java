package dev.watchpost.trigger;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link TriggerKind}'s answer. Immutable. */
public final class TriggerResult {
    private static final int MAX_EVENTS = 1_000;
    private static final int MAX_CURSOR_LENGTH = 200_000;

    private final List<Event> events;
    private final @Nullable String cursor;
    private final @Nullable Instant next;

    private TriggerResult(List<Event> events, @Nullable String cursor, @Nullable Instant next) {
        this.events = events;
        this.cursor = cursor;
        this.next = next;
    }

    /** No events, and the cursor stays. */
    public static TriggerResult nothing() {
        return new TriggerResult(List.of(), null, null);
    }

    /**
     * Events, and the cursor that lies after them. Those that {@link TriggerRequest#event} made go to the triggers that
     * asked, and their ids need be unique only within the feed. Any other is published as it is.
     *
     * @throws InvalidInputException for more than 1,000 events, or a cursor of more than 200,000 characters
     */
    public static TriggerResult of(List<Event> events, String cursor) {
        if (events.size() > MAX_EVENTS) {
            throw new InvalidInputException("events", "must be at most " + MAX_EVENTS + "; give the rest next time");
        }
        if (cursor.length() > MAX_CURSOR_LENGTH) {
            throw new InvalidInputException("cursor", "must have at most " + MAX_CURSOR_LENGTH + " characters");
        }
        return new TriggerResult(List.copyOf(events), cursor, null);
    }

    /** This answer with when to ask next, in place of the trigger's interval. The request's time means at once. */
    public TriggerResult withNext(Instant next) {
        return new TriggerResult(events, cursor, requireNonNull(next, "next"));
    }

    /** The events, in order. */
    public List<Event> events() {
        return events;
    }

    /** The new cursor; empty if it stays. */
    public Optional<String> cursor() {
        return Optional.ofNullable(cursor);
    }

    /** When to ask next, if that was given. */
    public Optional<Instant> next() {
        return Optional.ofNullable(next);
    }

    @Override
    public String toString() {
        return "TriggerResult[" + events.size() + " events]";
    }
}
