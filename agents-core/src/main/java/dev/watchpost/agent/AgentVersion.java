package dev.watchpost.agent;

import java.time.Instant;

/** A definition as it was stored. Hosts read these; they do not implement them. */
public interface AgentVersion {
    /** What was stored. */
    AgentDefinition definition();

    /** From 1, rising with each change. */
    int version();

    /** Who saved it; {@code deploy} for a version that the host passed to the runtime's builder. */
    String author();

    /** When it was saved. */
    Instant createdAt();
}
