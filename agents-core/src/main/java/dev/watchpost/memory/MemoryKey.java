package dev.watchpost.memory;

/**
 * Whose memory it is.
 *
 * @param agent the agent's slug
 */
public record MemoryKey(String tenant, String agent) {}
