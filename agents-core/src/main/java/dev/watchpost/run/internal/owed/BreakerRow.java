package dev.watchpost.run.internal.owed;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How one dependency has been doing for one tenant. It is changed under the tenant's lock on runs. */
public final class BreakerRow {
    public final String tenant;
    public final String dependency;

    /** How many runs in a row it has failed. */
    public int failures;

    public Instant failingSince = Instant.EPOCH;

    /** When it last began to work again. */
    public Instant workedAt = Instant.EPOCH;

    /** When one piece of work may try it next; null while the breaker is closed. */
    public @Nullable Instant probeAt;

    /** Whether operators have heard of its outage, and not yet that the backlog has cleared. */
    public boolean told;

    public String detail = "";

    public BreakerRow(String tenant, String dependency) {
        this.tenant = tenant;
        this.dependency = dependency;
    }

    public boolean isOpen() {
        return probeAt != null;
    }
}
