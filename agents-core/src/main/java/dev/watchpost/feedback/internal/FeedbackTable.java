package dev.watchpost.feedback.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.feedback.Rating;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Ratings, the frozen runs that they are about, and the counts that precision is made of. */
public interface FeedbackTable {
    /** A number of rated alerts or misses that were alike. */
    record Tally(String agent, int version, String tag, Rating rating, long count) {}

    /**
     * What a version of an agent raised or spent. Several may be about the same version, and add up.
     *
     * @param cost in billionths
     * @param priced whether every model that it called had a price
     */
    record Effort(String agent, int version, long alerts, long cost, boolean priced) {}

    /** Adds the row, or replaces its votes. */
    void save(FeedbackRow row);

    /** Removes the row, and the case of its run if no other row is about that. */
    void delete(FeedbackRow row);

    Optional<FeedbackRow> find(String tenant, String id);

    List<FeedbackRow> ofSubject(String tenant, String subject);

    Page<FeedbackRow> list(String tenant, Query query);

    List<Tally> tallies(String tenant, Instant from, Instant until);

    List<Tally> talliesOfVersion(String tenant, String agent, int version);

    List<Tally> talliesOfAllTenants(Instant from);

    List<Effort> efforts(String tenant, Instant from, Instant until);

    /** Notes that operators are told of a version's precision, and says whether they had not been before. */
    boolean noteAlarm(String tenant, String agent, int version);

    Optional<JsonNode> findCase(String tenant, String runId);

    /** @param subjects those whose erasure must take the case with it */
    void saveCase(String tenant, String agent, String runId, JsonNode frozen, Collection<String> subjects);

    /** Removes an agent's cases but for so many of the newest. */
    void trimCases(String tenant, String agent, int kept);
}
