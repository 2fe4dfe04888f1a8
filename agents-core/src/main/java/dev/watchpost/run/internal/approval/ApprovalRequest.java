package dev.watchpost.run.internal.approval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.run.Approval;
import java.util.Optional;

/**
 * What a person is asked.
 *
 * @param callKey the journal's key of the tool call that waits
 */
public record ApprovalRequest(
        Approval.Kind kind,
        String agent,
        String title,
        String effect,
        JsonNode proposal,
        Optional<JsonNode> schema,
        Optional<String> artifactId,
        Optional<String> callKey) {

    public static ApprovalRequest about(Approval.Kind kind, ArtifactRow artifact, String title, String effect) {
        return new ApprovalRequest(
                kind,
                artifact.agent(),
                title,
                effect,
                artifact.payload(),
                artifact.schema(),
                Optional.of(artifact.id()),
                Optional.empty());
    }
}
