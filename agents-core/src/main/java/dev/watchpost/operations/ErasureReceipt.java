package dev.watchpost.operations;

import java.time.Instant;
import java.util.Map;

/**
 * What an erasure removed. It names neither the subject nor the texts, so it can be kept. Its counts are by kind of
 * record, such as {@code runs}, {@code steps} or {@code memory}; a kind with none is left out. Hosts read these; they
 * do not implement them.
 */
public interface ErasureReceipt {
    /** The target of the erasure's entry in the audit record. */
    String id();

    /** When it began. */
    Instant time();

    /** The records that were deleted. */
    Map<String, Long> deleted();

    /** The records that stay, with something taken out of them. */
    Map<String, Long> redacted();
}
