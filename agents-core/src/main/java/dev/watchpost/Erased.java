package dev.watchpost;

import dev.watchpost.dispatch.retention.ErasureCounts;
import dev.watchpost.operations.ErasureReceipt;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;

record Erased(String id, Instant time, Map<String, Long> deleted, Map<String, Long> redacted)
        implements ErasureReceipt {
    static Erased of(ErasureCounts counts) {
        return new Erased(
                counts.id,
                counts.time,
                Collections.unmodifiableMap(counts.deleted),
                Collections.unmodifiableMap(counts.redacted));
    }
}
