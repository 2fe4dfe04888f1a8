package dev.watchpost.run.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Text;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunReason;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A question, who may answer it until when, and the answer so far. */
public record ApprovalRow(
        Origin origin,
        String id,
        Question question,
        List<String> approvers,
        Instant createdAt,
        Instant expiresAt,
        Answer answer)
        implements Approval {

    ApprovalRow answered(Answer given) {
        return new ApprovalRow(origin, id, question, approvers, createdAt, expiresAt, given);
    }

    /** What is to run or be delivered, if it is approved. */
    JsonNode approved() {
        return edits().orElse(proposal());
    }

    /** The answer as a clause, such as "rejected by ana: too long". */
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
        return origin.tenant();
    }

    @Override
    public String runId() {
        return origin.runId();
    }

    @Override
    public Optional<String> workflow() {
        return origin.workflow();
    }

    @Override
    public Optional<String> workflowRunId() {
        return origin.workflowRunId();
    }

    @Override
    public Optional<String> subject() {
        return origin.subject();
    }

    @Override
    public Kind kind() {
        return question.kind();
    }

    @Override
    public String agent() {
        return question.agent();
    }

    @Override
    public String title() {
        return question.title();
    }

    @Override
    public String effect() {
        return question.effect();
    }

    @Override
    public JsonNode proposal() {
        return question.proposal().deepCopy();
    }

    @Override
    public boolean editable() {
        return kind() == Kind.TOOL_CALL || artifactId().isPresent();
    }

    @Override
    public Optional<JsonNode> schema() {
        return question.schema();
    }

    @Override
    public Optional<String> artifactId() {
        return question.artifactId();
    }

    @Override
    public State state() {
        return answer.state();
    }

    @Override
    public Optional<String> decidedBy() {
        return answer.by();
    }

    @Override
    public Optional<Instant> decidedAt() {
        return answer.at();
    }

    @Override
    public String reason() {
        return answer.reason();
    }

    @Override
    public Optional<JsonNode> edits() {
        return answer.edits();
    }

    @Override
    public String toString() {
        return "Approval[" + id + " " + title() + ", " + summary() + "]";
    }
}
