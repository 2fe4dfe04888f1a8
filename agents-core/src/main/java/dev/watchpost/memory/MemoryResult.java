package dev.watchpost.memory;

import org.jspecify.annotations.Nullable;

/**
 * What became of a change to memory.
 *
 * @param applied false if it was refused, and nothing changed
 * @param detail what was done or why not, in words fit for a model or an operator
 * @param evicted the path of the note that was dropped to make room
 * @param suggestedEviction the path of a core entry to delete or shorten, when the core has no room
 */
public record MemoryResult(
        boolean applied,
        String detail,
        @Nullable String evicted,
        @Nullable String suggestedEviction) {}
