package dev.watchpost.memory;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes and deletions that take effect together. It may have neither: a refusal is an outcome to remember too.
 * Immutable, and equal by content.
 */
public final class MemoryChange {

    private final String operationId;
    private final long expectedRevision;
    private final Map<String, String> writes;
    private final Set<String> deletions;
    private final Instant at;
    private final String outcome;

    private MemoryChange(
            String operationId,
            long expectedRevision,
            Map<String, String> writes,
            Set<String> deletions,
            Instant at,
            String outcome) {
        this.operationId = operationId;
        this.expectedRevision = expectedRevision;
        this.writes = Map.copyOf(writes);
        this.deletions = Set.copyOf(deletions);
        this.at = at;
        this.outcome = outcome;
    }

    /** A change that writes and deletes nothing. */
    public static MemoryChange of(String operationId, long expectedRevision, Instant at, String outcome) {
        return new MemoryChange(operationId, expectedRevision, Map.of(), Set.of(), at, outcome);
    }

    /** This change with these {@link #writes}. */
    public MemoryChange withWrites(Map<String, String> writes) {
        return new MemoryChange(operationId, expectedRevision, writes, deletions, at, outcome);
    }

    /** This change with these {@link #deletions}. */
    public MemoryChange withDeletions(Set<String> deletions) {
        return new MemoryChange(operationId, expectedRevision, writes, deletions, at, outcome);
    }

    /** The same when an operation is repeated after a crash. */
    public String operationId() {
        return operationId;
    }

    /** The revision from which the change was worked out. */
    public long expectedRevision() {
        return expectedRevision;
    }

    /** Content by path, each to be added or replaced. */
    public Map<String, String> writes() {
        return writes;
    }

    /** Paths, none of which is also written. */
    public Set<String> deletions() {
        return deletions;
    }

    /** The time of the operation, and the new last use of what it writes. */
    public Instant at() {
        return at;
    }

    /** Text that the store keeps for a repeat of the operation, and does not read. */
    public String outcome() {
        return outcome;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MemoryChange that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "MemoryChange" + parts();
    }

    private List<Object> parts() {
        return List.of(operationId, expectedRevision, writes, deletions, at, outcome);
    }
}
