package dev.watchpost.run.internal.approval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.alert.Button;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.internal.Text;
import dev.watchpost.run.Approval;
import dev.watchpost.store.internal.Tx;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Posts a request for approval, and writes the answer back into it. The message has the approval's id. */
public record ApprovalMessages(InstantSource clock, Outbox outbox, Catalog catalog, Optional<String> operatorChannel) {
    /** Longer than this, a proposal is cut and gets no buttons: nobody should approve what they were not shown. */
    private static final int MAX_SHOWN = 8_000;

    void ask(Tx tx, ApprovalRow approval, Optional<String> channel) {
        channel.or(() -> approval.workflow()
                        .flatMap(slug -> catalog.roster(tx, approval.tenant()).target(slug))
                        .flatMap(Target::channel))
                .or(() -> operatorChannel)
                .ifPresent(to -> {
                    JsonNode proposal = approval.proposal();
                    String text = proposal.isTextual() ? proposal.asText() : proposal.toPrettyString();
                    boolean whole = text.length() <= MAX_SHOWN;
                    boolean byButton = whole && !approval.approvers().isEmpty();
                    Notification request = Notification.builder(
                                    Notification.Kind.APPROVAL, approval.id(), approval.tenant(), to)
                            .title(approval.title())
                            .body(approval.effect() + "\n\n" + Text.cut(text, MAX_SHOWN)
                                    + (whole
                                            ? ""
                                            : "\n\nThis is too long to show in full. Decide in the review queue."))
                            .details(Map.of(
                                    "Expires",
                                    approval.expiresAt()
                                            .truncatedTo(ChronoUnit.MINUTES)
                                            .toString()))
                            .buttons(byButton ? List.of(Button.APPROVE, Button.REJECT) : List.of())
                            .build();
                    post(tx, approval, request);
                });
    }

    void answer(Tx tx, ApprovalRow approval) {
        tx.table(AlertTable.class).find(approval.tenant(), approval.id()).ifPresent(request -> {
            outbox.conclude(
                    tx,
                    approval.tenant(),
                    approval.id(),
                    verdict(approval),
                    approval.decidedBy().orElse(null));
            if (approval.state() == Approval.State.EXPIRED) {
                // A message that is only rewritten notifies nobody.
                post(
                        tx,
                        approval,
                        outbox.compose(
                                        Notification.Kind.NOTICE,
                                        approval.tenant(),
                                        request.message().channel())
                                .title("Expired: " + approval.title())
                                .body("It counts as rejected, since " + approval.reason() + ".")
                                .build());
            }
        });
    }

    private static String verdict(ApprovalRow approval) {
        return switch (approval.state()) {
            case APPROVED -> approval.edits().isPresent() ? "Approved with edits" : "Approved";
            case REJECTED -> "Rejected";
            case EXPIRED -> "Expired";
            case WITHDRAWN -> "Withdrawn";
            case PENDING -> throw new IllegalArgumentException(approval + " has no answer");
        };
    }

    private void post(Tx tx, ApprovalRow approval, Notification message) {
        outbox.add(
                tx,
                new OutboxMessage(message, approval.agent(), approval.runId(), message.id(), false, clock.instant()));
    }
}
