package dev.watchpost.store;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Which page of a list to read, newest first. Every filter that is set must hold; a list says which it knows, and
 * refuses the others with {@link InvalidInputException}. Immutable.
 */
public final class Query {
    private static final int MAX_LIMIT = 1000;

    private final Map<String, String> filters;
    private final long before;
    private final int limit;

    private Query(Map<String, String> filters, long before, int limit) {
        this.filters = filters;
        this.before = before;
        this.limit = limit;
    }

    /** The newest 50 of everything. */
    public static Query all() {
        return new Query(Map.of(), Long.MAX_VALUE, 50);
    }

    /** Only what belongs to the agent or workflow with this slug. */
    public Query agent(String slug) {
        return with("agent", slug);
    }

    /** Only what is about this subject. */
    public Query subject(String subject) {
        return with("subject", subject);
    }

    /** Only what belongs to this run. */
    public Query run(String runId) {
        return with("run", runId);
    }

    /** Only what is in this state, such as a run's status or an alert's delivery state. */
    public Query state(Enum<?> state) {
        return with("state", Text.name(state));
    }

    /** The page that follows the one whose {@link Page#next()} this is. */
    public Query after(String cursor) {
        try {
            return new Query(filters, Long.parseLong(cursor), limit);
        } catch (NumberFormatException e) {
            throw new InvalidInputException("cursor", "is not one that a page gave");
        }
    }

    /** At most this many, from 1 to 1,000. */
    public Query limit(int limit) {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw new InvalidInputException("limit", "must be from 1 to " + MAX_LIMIT);
        }
        return new Query(filters, before, limit);
    }

    /** The page's size. */
    public int limit() {
        return limit;
    }

    /** The filters that are set, by the name of their method. */
    public Map<String, String> filters() {
        return filters;
    }

    /** Where the page starts; meaningful to the store alone. */
    public long position() {
        return before;
    }

    private Query with(String filter, String value) {
        Map<String, String> more = new TreeMap<>(filters);
        more.put(filter, value);
        return new Query(Collections.unmodifiableMap(more), before, limit);
    }
}
