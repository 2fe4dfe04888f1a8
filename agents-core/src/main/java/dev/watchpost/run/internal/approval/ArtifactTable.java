package dev.watchpost.run.internal.approval;

import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.util.List;
import java.util.Optional;

/** Artifacts' rows. */
public interface ArtifactTable {
    void insert(ArtifactRow artifact);

    /** Saves the state and the payload. */
    void save(ArtifactRow artifact);

    Optional<ArtifactRow> find(String tenant, String id);

    Page<ArtifactRow> list(String tenant, Query query);

    /** Those of a workflow's run and of its steps' runs, oldest first. */
    List<ArtifactRow> ofWorkflowRun(String tenant, String runId);
}
