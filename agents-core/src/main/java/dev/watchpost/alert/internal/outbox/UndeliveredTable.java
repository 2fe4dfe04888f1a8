package dev.watchpost.alert.internal.outbox;

import dev.watchpost.alert.DeliveryState;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The mark on messages that failed and that nobody has dealt with. It outlasts the states that a message goes through
 * while it is tried again. Reports of such messages bear it too, but are neither listed nor counted.
 */
public interface UndeliveredTable {
    /** The key of the notice of one run's failed messages. */
    String RUN_REPORT = "undelivered";

    /** The key of the notice that counts them all. */
    String SUMMARY = "undelivered:summary";

    /** Says whether it had no mark. */
    boolean mark(String tenant, String id);

    /** Says whether it had one. */
    boolean unmark(String tenant, String id);

    /** Unmarks the rejected alerts on this subject and tag, for which another one now stands. For the message to
     * a further destination, only one to the same channel does. */
    void supersede(TagKey key, String exceptAlert, String channel);

    /** Unmarks the reports that have failed for good. */
    void unmarkLostReports(String tenant);

    boolean any(String tenant);

    Page<AlertRow> list(String tenant, Query query);

    /** Oldest first. */
    List<String> ids(String tenant, DeliveryState state);

    /** The marked messages, and those that are due behind them in this channel. */
    long count(String tenant, String channel, Instant now);

    /** How many of a channel's marked messages are still being tried. */
    long stillTried(String tenant, String channel);

    /** Makes those due at once, in their order, and says whether there were any. */
    boolean tryNow(String tenant, String channel);

    Optional<AlertRow> latestSummary(String tenant);

    /** Gives a message other words, which changes neither its delivery nor its version. */
    void reword(OutboxMessage message);
}
