package dev.watchpost.dispatch.retention;

import dev.watchpost.error.ConflictException;
import dev.watchpost.internal.Batches;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.memory.MemoryChange;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.memory.MemoryKey;
import dev.watchpost.memory.MemorySnapshot;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.store.internal.Storage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes texts out of all that a tenant has stored. It works in small transactions, and is safe to repeat. */
public record TextErasure(Storage storage, RunQueue queue, MemoryStore memory) {
    private static final int BATCH = 100;
    private static final int MAX_PASSES = 3;
    private static final int MAX_ATTEMPTS = 200;

    public void erase(String tenant, Redactor redactor, ErasureCounts counts) {
        // A worker that had read a text may write it elsewhere until it is stopped, so another pass follows that.
        int passes = 1;
        while (inTables(tenant, redactor, counts) && passes < MAX_PASSES) {
            passes++;
        }
        for (String agent : storage.read(tx -> tx.table(RedactionTable.class).memoryOwners(tenant))) {
            for (boolean shadow : List.of(false, true)) {
                inMemory(new MemoryKey(tenant, ShadowNames.of(agent, shadow)), redactor, counts);
            }
        }
    }

    /** Says whether a run that was at work had one of the texts. */
    private boolean inTables(String tenant, Redactor redactor, ErasureCounts counts) {
        Set<String> atWork =
                Set.copyOf(storage.read(tx -> tx.table(RedactionTable.class).runsAtWork(tenant)));
        List<RedactionTable.Found> found =
                storage.read(tx -> tx.table(RedactionTable.class).search(tenant, redactor.clues()));
        Set<String> disturbed = new HashSet<>();
        for (List<RedactionTable.Found> batch : Batches.of(found, BATCH)) {
            List<RedactionTable.Found> changed = storage.write(tx -> {
                // Whoever holds a run's row to save it again holds this first.
                queue.lockTenant(tx, tenant);
                return batch.stream()
                        .filter(each -> tx.table(RedactionTable.class).redact(tenant, each, redactor))
                        .toList();
            });
            for (RedactionTable.Found each : changed) {
                counts.redacted(each.kind(), 1);
                if (each.runId() != null && atWork.contains(each.runId())) {
                    disturbed.add(each.runId());
                }
            }
        }
        disturbed.forEach(
                id -> storage.change(tx -> queue.restart(tx, tenant, id, "a text that it had read was erased")));
        return !disturbed.isEmpty();
    }

    private void inMemory(MemoryKey key, Redactor redactor, ErasureCounts counts) {
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            MemorySnapshot snapshot = memory.read(key);
            Set<String> taken =
                    snapshot.entries().stream().map(MemoryEntry::path).collect(Collectors.toCollection(HashSet::new));
            Map<String, String> writes = new HashMap<>();
            Set<String> deletions = new HashSet<>();
            for (MemoryEntry entry : snapshot.entries()) {
                String content = redactor.inText(entry.content());
                String path = redactor.inPath(entry.path());
                if (!path.equals(entry.path())) {
                    deletions.add(entry.path());
                    writes.put(free(path, taken), content);
                } else if (!content.equals(entry.content())) {
                    writes.put(path, content);
                }
            }
            MemoryChange change = MemoryChange.of("erasure:" + counts.id, snapshot.revision(), counts.time, "{}")
                    .withWrites(writes)
                    .withDeletions(deletions);
            if (writes.isEmpty() || memory.apply(key, change).isPresent()) {
                counts.redacted("memory", writes.size());
                return;
            }
        }
        throw new ConflictException("the memory of '" + key.agent() + "' is changing too fast; erase again");
    }

    private static String free(String path, Set<String> taken) {
        String free = path;
        for (int number = 2; !taken.add(free); number++) {
            free = path.replaceFirst("erased", "erased-" + number);
        }
        return free;
    }
}
