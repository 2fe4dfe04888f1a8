package dev.watchpost.run.internal.approval;

import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryChange;
import dev.watchpost.memory.MemoryKey;
import dev.watchpost.memory.MemorySnapshot;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.run.internal.session.RunSignal;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** Memory whose core cannot be changed. It sits below every tool, so no way of spelling a write gets round it. */
public record ReadOnlyCoreMemory(MemoryStore store) implements MemoryStore {
    /** Unwinds a tool that was about to change the core. */
    public static final class Touched extends RunSignal {
        Touched() {
            super("a change to core memory needs approval");
        }
    }

    @Override
    public Optional<String> apply(MemoryKey key, MemoryChange change) {
        if (Stream.concat(change.writes().keySet().stream(), change.deletions().stream())
                .anyMatch(path -> path.startsWith(AgentMemory.CORE))) {
            throw new Touched();
        }
        return store.apply(key, change);
    }

    @Override
    public MemorySnapshot read(MemoryKey key) {
        return store.read(key);
    }

    @Override
    public void touch(MemoryKey key, String path, Instant at) {
        store.touch(key, path, at);
    }

    @Override
    public void forgetTenant(String tenant) {
        store.forgetTenant(tenant);
    }
}
