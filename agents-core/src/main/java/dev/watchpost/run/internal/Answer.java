package dev.watchpost.run.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.run.Approval;
import java.time.Instant;
import java.util.Optional;

/** What became of a {@link Question}. */
public record Answer(
        Approval.State state, Optional<String> by, Optional<Instant> at, String reason, Optional<JsonNode> edits) {

    static final Answer NONE_YET =
            new Answer(Approval.State.PENDING, Optional.empty(), Optional.empty(), "", Optional.empty());

    static Answer approved(String by, Instant at, Optional<JsonNode> edits) {
        return new Answer(Approval.State.APPROVED, Optional.of(by), Optional.of(at), "", edits);
    }

    static Answer rejected(String by, Instant at, String reason) {
        return new Answer(Approval.State.REJECTED, Optional.of(by), Optional.of(at), reason, Optional.empty());
    }

    static Answer lapsed(Approval.State state, Instant at, String reason) {
        return new Answer(state, Optional.empty(), Optional.of(at), reason, Optional.empty());
    }
}
