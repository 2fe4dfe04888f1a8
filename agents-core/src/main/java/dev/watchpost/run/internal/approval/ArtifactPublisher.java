package dev.watchpost.run.internal.approval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.internal.OutputSpec;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.run.Artifact;
import dev.watchpost.store.internal.Tx;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Settles artifacts. One that is accepted goes into the outbox in the same transaction, and so is delivered once.
 *
 * @param split cuts Markdown into parts that each fit one message
 */
public record ArtifactPublisher(InstantSource clock, Outbox outbox, BiFunction<String, String, List<String>> split) {

    public void accept(Tx tx, ArtifactRow pending, JsonNode payload) {
        ArtifactRow artifact = pending.settled(Artifact.State.ACCEPTED, payload);
        tx.table(ArtifactTable.class).save(artifact);
        List<Notification> messages =
                artifact.destination().map(to -> messages(artifact, to)).orElse(List.of());
        String runId = artifact.workflowRunId().orElse(artifact.runId());
        for (Notification message : messages) {
            outbox.add(
                    tx,
                    new OutboxMessage(
                            message, artifact.agent(), runId, message.id(), artifact.shadow(), clock.instant()));
        }
    }

    void reject(Tx tx, ArtifactRow pending) {
        tx.table(ArtifactTable.class).save(pending.settled(Artifact.State.REJECTED, pending.payload()));
    }

    private List<Notification> messages(ArtifactRow artifact, String to) {
        if (to.startsWith(OutputSpec.CALLBACK)) {
            // The message has the artifact's id, by which CallbackNotifier finds it.
            return List.of(Notification.builder(Notification.Kind.MESSAGE, artifact.id(), artifact.tenant(), to)
                    .title(artifact.label())
                    .build());
        }
        return split.apply(to, markdown(artifact.payload())).stream()
                .map(part -> outbox.compose(Notification.Kind.MESSAGE, artifact.tenant(), to)
                        .body(part)
                        .build())
                .toList();
    }

    private static String markdown(JsonNode payload) {
        JsonNode text = payload.isTextual() ? payload : payload.path("text");
        return text.isTextual() && !text.asText().isBlank()
                ? text.asText()
                : "```\n" + payload.toPrettyString() + "\n```";
    }
}
