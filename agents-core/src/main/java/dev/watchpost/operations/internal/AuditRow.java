package dev.watchpost.operations.internal;

import dev.watchpost.operations.AuditEntry;
import java.time.Instant;
import java.util.Optional;

/** An {@link AuditEntry} as it is stored. */
public record AuditRow(
        Instant time, String author, String action, String target, Optional<String> agent, Optional<String> subject)
        implements AuditEntry {}
