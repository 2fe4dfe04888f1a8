package dev.watchpost.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;

/**
 * One file of an agent's memory.
 *
 * @param path as in {@code /memories/notes/stale-query.md}
 * @param lastUsed when it was last written or viewed, to the millisecond
 */
public record MemoryEntry(String path, String content, Instant lastUsed) {
    /** The content's size in UTF-8, which is what the caps count. */
    public int bytes() {
        return content.getBytes(UTF_8).length;
    }
}
