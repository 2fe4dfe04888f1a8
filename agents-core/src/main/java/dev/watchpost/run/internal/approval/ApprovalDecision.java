package dev.watchpost.run.internal.approval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.run.Approval;
import java.time.Instant;
import java.util.Optional;

/** What became of an {@link ApprovalRequest}. */
public record ApprovalDecision(
        Approval.State state, Optional<String> by, Optional<Instant> at, String reason, Optional<JsonNode> edits) {

    static final ApprovalDecision NONE_YET =
            new ApprovalDecision(Approval.State.PENDING, Optional.empty(), Optional.empty(), "", Optional.empty());

    static ApprovalDecision approved(String by, Instant at, Optional<JsonNode> edits) {
        return new ApprovalDecision(Approval.State.APPROVED, Optional.of(by), Optional.of(at), "", edits);
    }

    static ApprovalDecision rejected(String by, Instant at, String reason) {
        return new ApprovalDecision(
                Approval.State.REJECTED, Optional.of(by), Optional.of(at), reason, Optional.empty());
    }

    static ApprovalDecision lapsed(Approval.State state, Instant at, String reason) {
        return new ApprovalDecision(state, Optional.empty(), Optional.of(at), reason, Optional.empty());
    }
}
