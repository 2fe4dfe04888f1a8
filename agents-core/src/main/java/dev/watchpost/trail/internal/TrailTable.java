package dev.watchpost.trail.internal;

import dev.watchpost.trail.TrailEntry;
import java.time.Instant;
import java.util.List;

/** The decisions that no other row records. Lists hold the newest entries, oldest first. */
public interface TrailTable {
    void add(String tenant, List<TrailRow> entries);

    List<TrailRow> ofSubject(String tenant, String subject, int limit);

    List<TrailRow> ofEvent(String tenant, String eventId);

    /** What a run itself decided; the entries about the events that started it are left out. */
    List<TrailRow> ofRun(String tenant, String runId);

    /** What became of an agent's slots, events and attempts lately. */
    List<TrailRow> ofAgent(String tenant, String agent, int limit);

    /** Counts a request that made no event. One row serves an endpoint, outcome and hour, however many come. */
    void countRequest(String tenant, String endpoint, TrailEntry.Outcome outcome, String reason, Instant now);

    List<TrailRow> countedRequests(String tenant, int limit);
}
