package dev.watchpost.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A change in the making: it applies the rules to one snapshot, and collects the writes and deletions that pass. */
final class MemoryDraft {
    private static final Pattern PATH = Pattern.compile("/memories/(core|notes)/[a-z0-9][a-z0-9_-]{0,63}\\.md");
    private static final Comparator<MemoryEntry> LEAST_RECENTLY_USED =
            Comparator.comparing(MemoryEntry::lastUsed).thenComparing(MemoryEntry::path);

    private final MemorySnapshot snapshot;
    private final Map<String, String> writes = new HashMap<>();
    private final Set<String> deletions = new HashSet<>();

    MemoryDraft(MemorySnapshot snapshot) {
        this.snapshot = snapshot;
    }

    static void checkPath(String path) {
        if (!PATH.matcher(path).matches()) {
            throw new InvalidInputException(
                    "",
                    "A path is /memories/core/<slug>.md or /memories/notes/<slug>.md, where the slug has up to 64"
                            + " lower-case letters, digits, - and _.");
        }
    }

    static MemoryResult done(String detail) {
        return new MemoryResult(true, detail, null, null);
    }

    static MemoryResult refused(String detail) {
        return new MemoryResult(false, detail, null, null);
    }

    Optional<MemoryEntry> find(String path) {
        checkPath(path);
        return kept().filter(entry -> entry.path().equals(path)).findFirst();
    }

    MemoryEntry existing(String path) {
        return find(path).orElseThrow(() -> new InvalidInputException("", path + " does not exist."));
    }

    void checkFree(String path) {
        if (find(path).isPresent()) {
            throw new InvalidInputException("", path + " already exists. Change it, or choose another path.");
        }
    }

    void delete(String path) {
        deletions.add(path);
    }

    MemoryResult write(String path, String text, String detail) {
        String content = Text.clean(text);
        int bytes = content.getBytes(UTF_8).length;
        if (bytes > AgentMemory.MAX_ENTRY_BYTES) {
            return refused(path + " would have " + bytes + " bytes; an entry may have " + AgentMemory.MAX_ENTRY_BYTES
                    + ". Shorten it or split it.");
        }
        List<MemoryEntry> others =
                kept().filter(entry -> !entry.path().equals(path)).toList();
        List<MemoryEntry> core =
                others.stream().filter(entry -> isCore(entry.path())).toList();
        int excess = core.stream().mapToInt(MemoryEntry::bytes).sum() + bytes - AgentMemory.MAX_CORE_BYTES;
        if (isCore(path) && excess > 0) {
            return noRoom(
                    core,
                    excess,
                    "Core memory would be " + excess + " bytes over its " + AgentMemory.MAX_CORE_BYTES
                            + ". Delete or shorten a core entry, or write this one as a note.");
        }
        String evicted = null;
        if (others.size() >= AgentMemory.MAX_ENTRIES) {
            evicted = others.stream()
                    .filter(entry -> !isCore(entry.path()))
                    .min(LEAST_RECENTLY_USED)
                    .map(MemoryEntry::path)
                    .orElse(null);
            if (evicted == null) {
                return noRoom(
                        core, 0, "All " + AgentMemory.MAX_ENTRIES + " entries are in the core. Delete one first.");
            }
            deletions.add(evicted);
        }
        writes.put(path, content);
        return new MemoryResult(true, detail, evicted, null);
    }

    MemoryChange toChange(String operationId, MemoryResult result, Instant at) {
        return MemoryChange.of(operationId, snapshot.revision(), at, result.toOutcome())
                .withWrites(result.applied() ? writes : Map.of())
                .withDeletions(result.applied() ? deletions : Set.of());
    }

    Stream<MemoryEntry> kept() {
        return snapshot.entries().stream().filter(entry -> !deletions.contains(entry.path()));
    }

    static boolean isCore(String path) {
        return path.startsWith(AgentMemory.CORE);
    }

    /** Suggests the stalest entry whose removal is enough, or else the largest. */
    private static MemoryResult noRoom(List<MemoryEntry> core, int bytesNeeded, String detail) {
        MemoryEntry suggestion = core.stream()
                .filter(entry -> entry.bytes() >= bytesNeeded)
                .min(LEAST_RECENTLY_USED)
                .orElseGet(() -> Collections.max(core, Comparator.comparingInt(MemoryEntry::bytes)));
        return new MemoryResult(false, detail, null, suggestion.path());
    }
}
