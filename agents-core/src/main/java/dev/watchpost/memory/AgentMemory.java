package dev.watchpost.memory;

import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One agent's memory, with its rules. Entries under {@link #CORE} go into every system prompt; those under {@link
 * #NOTES} are read on demand, and the least recently used of them gives way when memory is full. Thread-safe.
 *
 * <p>Each change takes an operation id. Repeating the id changes nothing more and gives the first result again. A change
 * that breaks a rule is refused in its result, not by an exception.
 */
public final class AgentMemory {
    /** How the path of a core entry starts. */
    public static final String CORE = "/memories/core/";

    /** How the path of a note starts. */
    public static final String NOTES = "/memories/notes/";

    /** The most entries of an agent, core and notes together. */
    public static final int MAX_ENTRIES = 100;

    /** The most UTF-8 bytes of one entry. */
    public static final int MAX_ENTRY_BYTES = 2_000;

    /** The most UTF-8 bytes of all core entries together. */
    public static final int MAX_CORE_BYTES = 8_000;

    private static final int MAX_ATTEMPTS = 200;

    private final MemoryStore store;
    private final MemoryKey key;
    private final InstantSource clock;

    private AgentMemory(MemoryStore store, MemoryKey key, InstantSource clock) {
        this.store = store;
        this.key = key;
        this.clock = clock;
    }

    /** A view of the store. It holds no state, so it costs nothing to make one for each run. */
    public static AgentMemory of(MemoryStore store, String tenant, String agent, InstantSource clock) {
        return new AgentMemory(store, new MemoryKey(tenant, agent), clock);
    }

    /** Every entry, by path. This does not count as a use. */
    public List<MemoryEntry> entries() {
        return store.read(key).entries();
    }

    /** The core entries, by path. */
    public List<MemoryEntry> core() {
        return entries().stream()
                .filter(entry -> MemoryDraft.isCore(entry.path()))
                .toList();
    }

    /** The paths of the notes, in order. */
    public List<String> notePaths() {
        return entries().stream()
                .map(MemoryEntry::path)
                .filter(path -> !MemoryDraft.isCore(path))
                .toList();
    }

    /**
     * An entry's content. This counts as a use.
     *
     * @throws InvalidInputException if no entry could have this path
     */
    public Optional<String> view(String path) {
        MemorySnapshot snapshot = store.read(key);
        Optional<MemoryEntry> entry = new MemoryDraft(snapshot).find(path);
        if (entry.isPresent()) {
            store.touch(key, path, nextUse(snapshot));
        }
        return entry.map(MemoryEntry::content);
    }

    /** Adds an entry, unless the path is taken. */
    public MemoryResult create(String operationId, String path, String content) {
        return change(operationId, draft -> {
            draft.checkFree(path);
            return draft.write(path, content, "Created " + path + ".");
        });
    }

    /**
     * Replaces an entry's content with what the editor makes of it.
     *
     * @param editor may be called again if another run writes meanwhile; refuses by throwing {@link
     *     InvalidInputException}
     */
    public MemoryResult update(String operationId, String path, UnaryOperator<String> editor) {
        return change(
                operationId,
                draft -> draft.write(path, editor.apply(draft.existing(path).content()), "Updated " + path + "."));
    }

    /** Moves an entry to a free path, which may be in the other folder. */
    public MemoryResult rename(String operationId, String from, String to) {
        return change(operationId, draft -> {
            String content = draft.existing(from).content();
            draft.checkFree(to);
            draft.delete(from);
            return draft.write(to, content, "Renamed " + from + " to " + to + ".");
        });
    }

    /** Removes an entry. */
    public MemoryResult delete(String operationId, String path) {
        return change(operationId, draft -> {
            draft.delete(draft.existing(path).path());
            return MemoryDraft.done("Deleted " + path + ".");
        });
    }

    /** Removes every entry of a folder: {@link #CORE} or {@link #NOTES}. */
    public MemoryResult clear(String operationId, String folder) {
        return change(operationId, draft -> {
            if (!folder.equals(CORE) && !folder.equals(NOTES)) {
                return MemoryDraft.refused("The folders are " + CORE + " and " + NOTES + ".");
            }
            draft.kept()
                    .map(MemoryEntry::path)
                    .filter(path -> path.startsWith(folder))
                    .toList()
                    .forEach(draft::delete);
            return MemoryDraft.done("Deleted everything in " + folder + ".");
        });
    }

    // Refusals go to the store as well: a repeated create finds its own entry, and only the store knows that it is its
    // own.
    private MemoryResult change(String operationId, Function<MemoryDraft, MemoryResult> steps) {
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            MemorySnapshot snapshot = store.read(key);
            MemoryDraft draft = new MemoryDraft(snapshot);
            MemoryResult result;
            try {
                result = steps.apply(draft);
            } catch (InvalidInputException e) {
                result = MemoryDraft.refused(Text.clean(String.valueOf(e.getMessage())));
            }
            Optional<String> outcome = store.apply(key, draft.toChange(operationId, result, nextUse(snapshot)));
            if (outcome.isPresent()) {
                return MemoryResult.fromOutcome(outcome.get());
            }
        }
        throw new ConflictException("the memory of '" + key.agent() + "' is changing too fast to be written");
    }

    /** Now, but after every earlier use, so that uses keep their order on a clock that is coarse, stopped or behind. */
    private Instant nextUse(MemorySnapshot snapshot) {
        Instant next = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        for (MemoryEntry entry : snapshot.entries()) {
            if (!next.isAfter(entry.lastUsed())) {
                next = entry.lastUsed().plusMillis(1);
            }
        }
        return next;
    }
}
