package dev.watchpost.spend;

import dev.watchpost.model.Usage;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Optional;

/** One attempt at a model call. It is written once and never changes. Hosts read these; they do not implement them. */
public interface UsageRecord {
    /** Unique across tenants, and so a key for a billing system. */
    String id();

    /** The run that made the call. */
    String runId();

    /** The slug of the run's agent. */
    String agent();

    /** The slug of the workflow whose step the run was. */
    Optional<String> workflow();

    /** The name of the model. */
    String model();

    /** Who serves the model. */
    String provider();

    /** When the attempt began. */
    Instant startedAt();

    /** The tokens that the provider reported; none if it turned the request away, or the cost is estimated. */
    Usage usage();

    /** What it cost, rounded up to nine decimals; empty if the model has no price. */
    Optional<BigDecimal> cost();

    /** Whether no usage came back for a call that may have been charged, so that the cost is its worst case. */
    boolean estimated();
}
