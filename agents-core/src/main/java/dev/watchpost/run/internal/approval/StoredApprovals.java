package dev.watchpost.run.internal.approval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.Schemas;
import dev.watchpost.internal.Text;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Approvals;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Storage;
import java.time.InstantSource;
import java.util.Optional;

/** {@link Approvals} on the store. */
public record StoredApprovals(String tenant, Audit audit, Storage storage, InstantSource clock, ApprovalDesk approvals)
        implements Approvals {
    private static final int MAX_NAME = 200;
    private static final int MAX_REASON = 4_000;

    @Override
    public Approval get(String id) {
        return find(id);
    }

    @Override
    public Page<Approval> list(Query query) {
        return storage.read(tx -> tx.table(ApprovalTable.class).list(tenant, query))
                .map(row -> row);
    }

    @Override
    public Approval approve(String id, String by) {
        return decide(id, ApprovalDecision.approved(checked("by", by, MAX_NAME), clock.instant(), Optional.empty()));
    }

    @Override
    public Approval approveWithEdits(String id, String by, Object edits) {
        ApprovalRow approval = find(id);
        JsonNode edited = Json.parse(JsonLimits.write("edits", JsonLimits.tree("edits", edits)));
        checkEdits(approval, edited);
        Optional<JsonNode> change = Optional.of(Json.clean(edited)).filter(tree -> !tree.equals(approval.proposal()));
        return decide(id, ApprovalDecision.approved(checked("by", by, MAX_NAME), clock.instant(), change));
    }

    @Override
    public Approval reject(String id, String by, String reason) {
        return decide(
                id,
                ApprovalDecision.rejected(
                        checked("by", by, MAX_NAME), clock.instant(), checked("reason", reason, MAX_REASON)));
    }

    private Approval decide(String id, ApprovalDecision decision) {
        return storage.write(tx -> {
                    var decided = approvals.decide(tx, tenant, id, decision);
                    decided.ifPresent(approval -> audit.by(approval.decidedBy().orElseThrow())
                            .record(
                                    tx,
                                    Text.name(approval.state()) + " request",
                                    id,
                                    approval.workflow().orElseGet(approval::agent)));
                    return decided;
                })
                .orElseThrow(() -> new ConflictException("approval " + id + " is already " + find(id).summary()));
    }

    private static void checkEdits(ApprovalRow approval, JsonNode edits) {
        if (!approval.editable()) {
            throw new InvalidInputException("edits", "this approval has nothing to edit");
        }
        if (approval.kind() == Approval.Kind.TOOL_CALL && !edits.isObject()) {
            throw new InvalidInputException("edits", "a tool's arguments must be an object");
        }
        if (edits.isNull() || ExpectedArtifact.text(edits).isBlank()) {
            throw new InvalidInputException("edits", "must not be empty");
        }
        String problems =
                approval.schema().map(schema -> Schemas.problems(schema, edits)).orElse("");
        if (!problems.isEmpty()) {
            throw new InvalidInputException("edits", "do not fit the schema: " + problems);
        }
    }

    private static String checked(String name, String text, int max) {
        if (text.isBlank() || text.length() > max) {
            throw new InvalidInputException(name, "must have from 1 to " + max + " characters");
        }
        return Text.clean(text.strip());
    }

    private ApprovalRow find(String id) {
        return storage.read(tx -> tx.table(ApprovalTable.class).find(tenant, id))
                .orElseThrow(() -> new NotFoundException("approval", id));
    }
}
