package dev.watchpost.workflow;

import java.time.Instant;

/**
 * A definition as it was stored.
 *
 * @param version from 1, rising with each change
 * @param author who saved it; {@code deploy} for a version that the host passed to the runtime's builder
 */
public record WorkflowVersion(WorkflowDefinition definition, int version, String author, Instant createdAt) {}
