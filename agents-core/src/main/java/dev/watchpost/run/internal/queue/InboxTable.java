package dev.watchpost.run.internal.queue;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The runs in an agent's {@link Inbox}, a batch at a time. */
public interface InboxTable {
    /**
     * A run that is due. Two entries are equal if no event has joined the run between them.
     *
     * @param triggers as JSON
     * @param input as JSON; null unless the run is a first attempt at one subject, its input is small, and nothing else
     *     of its series is unfinished or owed
     */
    record Entry(
            String id,
            @Nullable String subject,
            Instant createdAt,
            String triggers,
            @Nullable String input) {}

    /**
     * What a publisher needs to know first.
     *
     * @param anyUnfinished whether one of its series has a run that it might join
     * @param wakesAt when the inbox is next looked at
     */
    record Glance(boolean anyUnfinished, @Nullable Instant wakesAt) {}

    Glance glance(String tenant, String agent, Collection<String> series);

    /** Oldest first. */
    List<Entry> due(String tenant, String agent, Instant now, int limit, int maxInputChars);

    Optional<Instant> nextDue(String tenant, String agent);

    /** Has these runs wait for capacity. */
    void moveToGate(String tenant, Collection<String> ids);

    /** Stores that these runs have each taken one step and ended, just as the sample has. */
    void finish(Collection<String> ids, RunRow sample, StepRow step);
}
