package dev.watchpost.store.internal;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Adds to the audit record. */
public interface AuditTable {
    void add(
            String tenant,
            Instant time,
            String author,
            String action,
            String target,
            @Nullable String agent,
            @Nullable String subject);
}
