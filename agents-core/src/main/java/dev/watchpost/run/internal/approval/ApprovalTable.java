package dev.watchpost.run.internal.approval;

import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.util.List;
import java.util.Optional;

/** Approvals' rows. They change only under the tenant's lock on runs. */
public interface ApprovalTable {
    void insert(ApprovalRow approval);

    void saveDecision(ApprovalRow approval);

    Optional<ApprovalRow> find(String tenant, String id);

    /** Oldest first. */
    List<ApprovalRow> ofRun(String tenant, String runId);

    Page<ApprovalRow> list(String tenant, Query query);
}
