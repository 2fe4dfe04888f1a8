package dev.watchpost.memory;

import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Each agent's memory under a lock of its own. */
final class InMemoryMemoryStore implements MemoryStore {
    private final ConcurrentMap<MemoryKey, Shelf> shelves = new ConcurrentHashMap<>();

    @Override
    public MemorySnapshot read(MemoryKey key) {
        Shelf shelf = shelves.get(key);
        return shelf == null ? new MemorySnapshot(0, List.of()) : shelf.read();
    }

    @Override
    public Optional<String> apply(MemoryKey key, MemoryChange change) {
        return shelves.computeIfAbsent(key, unused -> new Shelf()).apply(change);
    }

    @Override
    public void touch(MemoryKey key, String path, Instant at) {
        Shelf shelf = shelves.get(key);
        if (shelf != null) {
            shelf.touch(path, at);
        }
    }

    @Override
    public void forgetTenant(String tenant) {
        shelves.keySet().removeIf(key -> key.tenant().equals(tenant));
    }

    private record Operation(String outcome, Instant at) {}

    private static final class Shelf {
        private final Map<String, MemoryEntry> entries = new HashMap<>();
        private final Map<String, Operation> operations = new LinkedHashMap<>();
        private long revision;

        synchronized MemorySnapshot read() {
            return new MemorySnapshot(revision, List.copyOf(entries.values()));
        }

        synchronized Optional<String> apply(MemoryChange change) {
            Operation first = operations.get(change.operationId());
            if (first != null) {
                return Optional.of(first.outcome());
            }
            if (change.expectedRevision() != revision) {
                return Optional.empty();
            }
            entries.keySet().removeAll(change.deletions());
            change.writes().forEach((path, content) -> entries.put(path, new MemoryEntry(path, content, change.at())));
            revision++;
            forgetOperationsBefore(change.at().minus(OPERATION_RETENTION));
            operations.put(change.operationId(), new Operation(change.outcome(), change.at()));
            return Optional.of(change.outcome());
        }

        synchronized void touch(String path, Instant at) {
            entries.computeIfPresent(
                    path,
                    (unused, entry) ->
                            at.isAfter(entry.lastUsed()) ? new MemoryEntry(path, entry.content(), at) : entry);
        }

        private void forgetOperationsBefore(Instant limit) {
            Iterator<Operation> oldestFirst = operations.values().iterator();
            while (oldestFirst.hasNext() && oldestFirst.next().at().isBefore(limit)) {
                oldestFirst.remove();
            }
        }
    }
}
