package dev.watchpost.run.internal.approval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Text;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunReason;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A request, who may decide it until when, and the decision so far. */
public record ApprovalRow(
        OwningRun owner,
        String id,
        ApprovalRequest request,
        List<String> approvers,
        Instant createdAt,
        Instant expiresAt,
        ApprovalDecision decision)
        implements Approval {

    ApprovalRow decided(ApprovalDecision given) {
        return new ApprovalRow(owner, id, request, approvers, createdAt, expiresAt, given);
    }

    /** What is to run or be delivered, if it is approved. */
    public JsonNode approved() {
        return edits().orElse(proposal());
    }

    /** The decision as a clause, such as "rejected by ana: too long". */
    public String summary() {
        return Text.name(state())
                + decidedBy().map(by -> " by " + by).orElse("")
                + (reason().isEmpty() ? "" : ": " + reason());
    }

    /** Why a run ends that needed this approval and did not get it. */
    public RunReason refusal() {
        return state() == State.EXPIRED ? RunReason.APPROVAL_EXPIRED : RunReason.REJECTED;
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
    public Optional<String> workflow() {
        return owner.workflow();
    }

    @Override
    public Optional<String> workflowRunId() {
        return owner.workflowRunId();
    }

    @Override
    public Optional<String> subject() {
        return owner.subject();
    }

    @Override
    public Kind kind() {
        return request.kind();
    }

    @Override
    public String agent() {
        return request.agent();
    }

    @Override
    public String title() {
        return request.title();
    }

    @Override
    public String effect() {
        return request.effect();
    }

    @Override
    public JsonNode proposal() {
        return request.proposal().deepCopy();
    }

    @Override
    public boolean editable() {
        return kind() == Kind.TOOL_CALL || artifactId().isPresent();
    }

    @Override
    public Optional<JsonNode> schema() {
        return request.schema();
    }

    @Override
    public Optional<String> artifactId() {
        return request.artifactId();
    }

    @Override
    public State state() {
        return decision.state();
    }

    @Override
    public Optional<String> decidedBy() {
        return decision.by();
    }

    @Override
    public Optional<Instant> decidedAt() {
        return decision.at();
    }

    @Override
    public String reason() {
        return decision.reason();
    }

    @Override
    public Optional<JsonNode> edits() {
        return decision.edits();
    }

    @Override
    public String toString() {
        return "Approval[" + id + " " + title() + ", " + summary() + "]";
    }
}
