package dev.watchpost.memory;

import java.util.Comparator;
import java.util.List;

/**
 * All of an agent's memory at one moment.
 *
 * @param revision 0 before the first change, and higher after each
 * @param entries sorted by path, whatever order they were given in
 */
public record MemorySnapshot(long revision, List<MemoryEntry> entries) {
    /** Copies and sorts the entries. */
    public MemorySnapshot {
        entries =
                entries.stream().sorted(Comparator.comparing(MemoryEntry::path)).toList();
    }
}
