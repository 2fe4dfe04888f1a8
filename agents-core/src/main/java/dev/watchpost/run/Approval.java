package dev.watchpost.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A request for a person's decision, as it was when it was read. Hosts read these; they do not implement them. */
public interface Approval {
    /** What waits. Later releases may add to these. */
    enum Kind {
        /** A workflow, at a step or at a loop that has used up its rounds. */
        STEP,
        /** A lone agent's artifact. */
        ARTIFACT,
        /** A tool call with side effects. */
        TOOL_CALL
    }

    /** What has become of a request. */
    enum State {
        /** It waits for a decision. */
        PENDING,
        /** A person approved it, perhaps with edits. */
        APPROVED,
        /** A person rejected it. */
        REJECTED,
        /** Nobody decided in time, which counts as a rejection. */
        EXPIRED,
        /** Its run was cancelled first. */
        WITHDRAWN
    }

    /** Unique across tenants. It is also the id of the message that asks for it. */
    String id();

    /** Whose it is. */
    String tenant();

    /** What waits. */
    Kind kind();

    /** What has become of it. */
    State state();

    /** The run that waits: the workflow's own, for a step. */
    String runId();

    /** The slug of the agent whose work it is. */
    String agent();

    /** The workflow's slug, if it arose in one. */
    Optional<String> workflow();

    /** The workflow's run, if it arose in one. */
    Optional<String> workflowRunId();

    /** What its run is about. */
    Optional<String> subject();

    /** What is asked, in a line. */
    String title();

    /** What approving will do, in words: what is called or posted, and which workflow moves to which step. */
    String effect();

    /** What is to be approved, before any edits: an artifact's payload, a tool's arguments, or why a loop stopped. */
    JsonNode proposal();

    /** Whether it can be approved with edits. */
    boolean editable();

    /** The JSON Schema that edits must fit, if there is one. */
    Optional<JsonNode> schema();

    /** The artifact that waits, if one does. */
    Optional<String> artifactId();

    /** Who may decide by button. */
    List<String> approvers();

    /** When it was asked. */
    Instant createdAt();

    /** When it expires if nobody has decided. */
    Instant expiresAt();

    /** Who approved or rejected it. */
    Optional<String> decidedBy();

    /** When it stopped waiting. */
    Optional<Instant> decidedAt();

    /** Why it was not approved; otherwise empty. */
    String reason();

    /** What was approved in place of the proposal, if the two differ. */
    Optional<JsonNode> edits();
}
