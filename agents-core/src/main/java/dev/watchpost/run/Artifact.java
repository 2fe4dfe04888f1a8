package dev.watchpost.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;

/** A run's final product, as it was when it was read. Hosts read these; they do not implement them. */
public interface Artifact {
    /** Whether an artifact may be used. */
    enum State {
        /** It waits for approval. */
        PENDING,
        /** It was approved or needed no approval. If it has a destination, it has gone into the outbox. */
        ACCEPTED,
        /** Its approval was rejected, expired or withdrawn. */
        REJECTED
    }

    /** Unique across tenants. */
    String id();

    /** Whose it is. */
    String tenant();

    /** The run that made it: the workflow's own, for a step that has no agent. */
    String runId();

    /** The workflow's run, if a step made it. */
    Optional<String> workflowRunId();

    /** The slug of the agent that wrote it. */
    String agent();

    /** What its run was about. */
    Optional<String> subject();

    /** The {@code output_kind}, such as {@code release_note}. */
    String kind();

    /** JSON text, or an object or array; with the approver's edits, if there were any. */
    JsonNode payload();

    /** The channel or {@code callback:<name>} that gets it. {@link Run#delivery()} says whether it arrived. */
    Optional<String> destination();

    /** Whether it may be used. */
    State state();

    /** When it was made. */
    Instant createdAt();
}
