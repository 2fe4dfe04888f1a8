package dev.watchpost.conversation;

import java.time.Instant;

/** A behaviour as it was stored. Hosts read these; they do not implement them. */
public interface BehaviourVersion {
    /** What was stored. */
    Behaviour behaviour();

    /** Rises with each save; 0 for the defaults. */
    int version();

    /** Who saved it; empty for the defaults. */
    String author();

    /** When it was saved; the epoch for the defaults. */
    Instant createdAt();
}
