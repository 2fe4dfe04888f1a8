package dev.watchpost;

import dev.watchpost.memory.MemoryChange;
import dev.watchpost.memory.MemoryKey;
import dev.watchpost.memory.MemorySnapshot;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Replaceable;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Memory as hosts and operators reach it. What an agent writes is in its run's steps instead. */
record AuditedMemory(Replaceable<MemoryStore> home, Audit audit, String agent) implements MemoryStore {
    @Override
    public Optional<String> apply(MemoryKey key, MemoryChange change) {
        Set<String> paths = new TreeSet<>(
                change.writes().isEmpty() ? change.deletions() : change.writes().keySet());
        String action = change.writes().isEmpty() ? "deleted memory" : "wrote memory";
        return home.change(store -> store.apply(key, change), (tx, outcome) -> {
            if (!paths.isEmpty() && outcome.equals(Optional.of(change.outcome()))) {
                audit.record(tx, action, String.join(" ", paths), agent);
            }
        });
    }

    @Override
    public MemorySnapshot read(MemoryKey key) {
        return home.service().read(key);
    }

    @Override
    public void touch(MemoryKey key, String path, Instant at) {
        home.service().touch(key, path, at);
    }

    @Override
    public void forgetTenant(String tenant) {
        home.service().forgetTenant(tenant);
    }
}
