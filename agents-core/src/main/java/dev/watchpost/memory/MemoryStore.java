package dev.watchpost.memory;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Keeps agents' memory. It knows nothing of caps, paths or eviction: {@link AgentMemory} applies those above it.
 *
 * <p>Implementations are thread-safe, and each method is atomic across every node that shares the store. The testkit's
 * {@code MemoryStoreContract} checks an implementation.
 */
public interface MemoryStore {
    /** How long, at least, a store remembers an operation after {@link MemoryChange#at()}. */
    Duration OPERATION_RETENTION = Duration.ofDays(30);

    /** A store for one process, which forgets everything when the process ends. */
    static MemoryStore inMemory() {
        return new InMemoryMemoryStore();
    }

    /** The agent's entries and their revision; none, at revision 0, for an agent that has never written. */
    MemorySnapshot read(MemoryKey key);

    /**
     * Applies a change once. If this agent has made the operation before, nothing changes, whatever the revision.
     * Otherwise, if the revision is the expected one, the change is made and the revision rises.
     *
     * @return the outcome with which the operation was first applied; empty if the revision has moved on, in which case
     *     nothing was changed or remembered
     */
    Optional<String> apply(MemoryKey key, MemoryChange change);

    /** Moves an entry's last use forward, never back, and leaves the revision alone. A missing entry is ignored. */
    void touch(MemoryKey key, String path, Instant at);

    /** Drops the entries and the remembered operations of all of a tenant's agents. */
    void forgetTenant(String tenant);
}
