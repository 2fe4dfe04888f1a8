package dev.watchpost.alert.internal.outbox;

import dev.watchpost.alert.DeliveryState;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The outbox's rows. */
public interface AlertTable {
    /** Adds the row, unless its run already has one with that key; says whether it did. */
    boolean insert(AlertRow alert);

    /** Stores a row's next version, unless somebody else has; says whether it did. */
    boolean replace(AlertRow next);

    Optional<AlertRow> find(String tenant, String id);

    Optional<AlertRow> findByKey(String tenant, String runId, String key);

    /** A run's messages, oldest first. */
    List<AlertRow> ofRun(String tenant, String runId);

    List<AlertRow> ofRuns(String tenant, List<String> runIds);

    Set<DeliveryState> statesOfRun(String tenant, String runId);

    Page<AlertRow> list(String tenant, Query query);

    /** The alerts on these subjects that have not yet had their turn, and so may not hold their tags. */
    List<AlertRow> pendingOn(String tenant, Collection<String> subjects);

    List<AlertRow> raisedAfter(String tenant, Collection<String> subjects, Instant time);

    /** The messages that wait for this reason, oldest first. */
    List<AlertRow> pendingFor(String tenant, String reason);

    /** An alert's first message and those that have it as their origin, oldest first. */
    List<AlertRow> ofAlert(String tenant, String subject, String alertId);

    /** A subject's alerts that have no verdict, oldest first. */
    List<AlertRow> unresolvedOn(String tenant, String subject);

    /** Sets the owner of a message that has no verdict, and says whether that changed it. */
    boolean assign(String tenant, String id, String assignee, Instant now);

    /** Sets the count of ratings that a message shows, which may be empty, and says whether that changed it. */
    boolean showRatings(String tenant, String id, String ratings, Instant now);

    /** Sets a message's verdict unless it has one, and says whether it did. */
    boolean conclude(String tenant, String id, String verdict, @Nullable String by, Instant now);

    /** The channel's row that falls due first. */
    Optional<AlertRow> next(String tenant, String channel);

    /** The first message that is due of the agent whose turn it is. They go round in the order of their names. */
    Optional<AlertRow> nextInTurn(String tenant, String channel, Instant now);

    void noteTurn(String tenant, String channel, String agent);

    /** When the agent raised each of its alerts and digest messages after a time, newest first. Copies do not count. */
    List<Instant> raisedAfter(String tenant, String agent, boolean shadow, Instant after, int limit);

    /** How many of those were not in shadow. */
    long countRaisedAfter(String tenant, String agent, Instant after, long atMost);

    /** Takes a posted alert out of its channel's line, though the host has yet to hear of it; says whether it was in line. */
    boolean leaveWithHost(String tenant, String id);

    Optional<ChannelRow> channel(String tenant, String name);

    void save(ChannelRow channel);
}
