package dev.watchpost.dispatch.event;

import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import java.util.List;

/** Stores events in a host's own transaction, which must hold none of our locks. They are dispatched once it commits. */
public final class StagedEvents {
    private StagedEvents() {}

    /** Says of each event whether it was new. */
    public static List<Boolean> add(Tx hosts, List<EventRow> events) {
        List<Boolean> fresh = hosts.table(EventTable.class).insertIfAbsent(events);
        for (int i = 0; i < events.size(); i++) {
            EventRow event = events.get(i);
            if (fresh.get(i)) {
                hosts.schedule(Task.Kind.DISPATCH, event.tenant(), event.id(), event.receivedAt());
            }
        }
        return fresh;
    }
}
