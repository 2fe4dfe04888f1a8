package dev.watchpost.conversation;

import java.time.Instant;

/**
 * A behaviour as it was stored.
 *
 * @param version rises with each save; 0 for the defaults, which have no author and the epoch for a time
 */
public record BehaviourVersion(Behaviour behaviour, int version, String author, Instant createdAt) {}
