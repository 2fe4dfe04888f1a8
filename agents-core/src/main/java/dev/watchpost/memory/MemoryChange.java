package dev.watchpost.memory;

import java.time.Instant;
import java.util.Map;
import java.util.Set;

/**
 * Writes and deletions that take effect together. It may have neither: a refusal is an outcome to remember too.
 *
 * @param operationId the same when an operation is repeated after a crash
 * @param expectedRevision the revision from which the change was worked out
 * @param writes content by path, each to be added or replaced
 * @param deletions paths, none of which is also written
 * @param at the time of the operation, and the new last use of what it writes
 * @param outcome text that the store keeps for a repeat of the operation, and does not read
 */
public record MemoryChange(
        String operationId,
        long expectedRevision,
        Map<String, String> writes,
        Set<String> deletions,
        Instant at,
        String outcome) {
    /** Copies the writes and deletions. */
    public MemoryChange {
        writes = Map.copyOf(writes);
        deletions = Set.copyOf(deletions);
    }
}
