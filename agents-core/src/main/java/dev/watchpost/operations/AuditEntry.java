package dev.watchpost.operations;

import java.time.Instant;
import java.util.Optional;

/** A change that a person, a deploy or the host made. Hosts read these; they do not implement them. */
public interface AuditEntry {
    /** When it was made. */
    Instant time();

    /** Who made it. */
    String author();

    /** What they did, such as {@code paused agent}. */
    String action();

    /** What they did it to, such as a slug or an id; may be empty. */
    String target();

    /** The slug of the agent or workflow concerned. */
    Optional<String> agent();

    /** The subject concerned, which the target names too. Erasing it removes the entry. */
    Optional<String> subject();
}
