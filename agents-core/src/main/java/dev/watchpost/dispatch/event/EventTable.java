package dev.watchpost.dispatch.event;

import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stored events. */
public interface EventTable {
    /** Adds each event, or counts a duplicate of its id; says of each whether it was new. */
    List<Boolean> insert(List<EventRow> events);

    /** The same, but leaves the row of an id that has come before alone, and so unlocked. */
    List<Boolean> insertIfAbsent(List<EventRow> events);

    /** Stores the revision and subject, unless the event has been dispatched already; says whether it did. */
    boolean markDispatched(EventRow event);

    Optional<EventRow> find(String tenant, String id);

    /** Those received in a period, both ends included, oldest first. The cursor is that of the page before. */
    Page<EventRow> received(String tenant, Instant from, Instant to, @Nullable String cursor, int limit);

    /** They can be filtered by subject. */
    Page<EventRow> list(String tenant, Query query);
}
