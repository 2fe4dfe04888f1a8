package dev.watchpost.run.internal.approval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.Autonomy;
import dev.watchpost.run.Artifact;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.store.internal.Ids;
import java.time.Instant;
import java.util.Optional;

/**
 * An artifact, with the terms that it was made under, so that whoever passes it on keeps to them.
 *
 * @param shadow whether its delivery is only recorded
 */
public record ArtifactRow(
        OwningRun owner,
        String id,
        String agent,
        String kind,
        JsonNode payload,
        Optional<JsonNode> schema,
        Optional<String> destination,
        Autonomy autonomy,
        boolean shadow,
        Artifact.State state,
        Instant createdAt)
        implements Artifact {

    /** The same work as a new artifact of another run. */
    public ArtifactRow copyFor(RunRow run, Optional<String> to, Instant now) {
        return new ArtifactRow(
                OwningRun.of(run),
                Ids.next(now),
                agent,
                kind,
                payload,
                schema,
                to,
                autonomy,
                shadow,
                State.PENDING,
                now);
    }

    ArtifactRow settled(State next, JsonNode approved) {
        return new ArtifactRow(
                owner, id, agent, kind, approved, schema, destination, autonomy, shadow, next, createdAt);
    }

    /** Whether its author's autonomy calls for an approval. */
    public boolean needsReview() {
        return !shadow
                && (autonomy == Autonomy.REVIEW_ALL
                        || (autonomy == Autonomy.REVIEW_EXTERNAL && destination.isPresent()));
    }

    /** Its kind in words. */
    public String label() {
        return kind.replace('_', ' ').replace('-', ' ');
    }

    /** What accepting it does, as a clause. */
    public String fate() {
        return destination
                .filter(unused -> !shadow)
                .map(to -> "the " + label() + " is sent to " + to)
                .orElse("the " + label() + " is accepted");
    }

    @Override
    public String tenant() {
        return owner.tenant();
    }

    @Override
    public String runId() {
        return owner.runId();
    }

    @Override
    public Optional<String> workflowRunId() {
        return owner.workflowRunId();
    }

    @Override
    public Optional<String> subject() {
        return owner.subject();
    }
}
