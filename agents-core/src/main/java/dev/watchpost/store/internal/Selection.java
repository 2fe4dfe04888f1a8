package dev.watchpost.store.internal;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import dev.watchpost.store.Query;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * A query as the store reads it.
 *
 * @param filters by the name of the method that set them
 * @param before the page holds only rows with a lower sequence number
 */
public record Selection(Map<String, String> filters, long before, int limit) implements Query {
    private static final int MAX_LIMIT = 1000;

    @Override
    public Query agent(String slug) {
        return with("agent", slug);
    }

    @Override
    public Query subject(String subject) {
        return with("subject", subject);
    }

    @Override
    public Query run(String runId) {
        return with("run", runId);
    }

    @Override
    public Query state(Enum<?> state) {
        return with("state", Text.name(state));
    }

    @Override
    public Query after(String cursor) {
        try {
            return new Selection(filters, Long.parseLong(cursor), limit);
        } catch (NumberFormatException e) {
            throw new InvalidInputException("cursor", "is not one that a page gave");
        }
    }

    @Override
    public Query limit(int limit) {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw new InvalidInputException("limit", "must be from 1 to " + MAX_LIMIT);
        }
        return new Selection(filters, before, limit);
    }

    private Query with(String filter, String value) {
        Map<String, String> more = new TreeMap<>(filters);
        more.put(filter, value);
        return new Selection(Collections.unmodifiableMap(more), before, limit);
    }
}
