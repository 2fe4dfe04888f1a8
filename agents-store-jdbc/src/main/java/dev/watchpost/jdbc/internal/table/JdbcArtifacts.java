package dev.watchpost.jdbc.internal.table;

import dev.watchpost.agent.Autonomy;
import dev.watchpost.internal.Json;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.run.Artifact;
import dev.watchpost.run.internal.approval.ArtifactRow;
import dev.watchpost.run.internal.approval.ArtifactTable;
import dev.watchpost.run.internal.approval.OwningRun;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record JdbcArtifacts(Sql sql) implements ArtifactTable {
    @Override
    public void insert(ArtifactRow artifact) {
        sql.update(
                """
                INSERT INTO wp_artifacts (tenant, id, run_id, subject, workflow, workflow_run_id, agent, kind, payload,
                    json_schema, destination, autonomy, shadow, state, created_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                artifact.tenant(),
                artifact.id(),
                artifact.runId(),
                artifact.subject(),
                artifact.owner().workflow(),
                artifact.workflowRunId(),
                artifact.agent(),
                artifact.kind(),
                artifact.payload(),
                artifact.schema(),
                artifact.destination(),
                artifact.autonomy(),
                artifact.shadow(),
                artifact.state(),
                artifact.createdAt());
    }

    @Override
    public void save(ArtifactRow artifact) {
        sql.update(
                "UPDATE wp_artifacts SET state = ?, payload = ? WHERE tenant = ? AND id = ?",
                artifact.state(),
                artifact.payload(),
                artifact.tenant(),
                artifact.id());
    }

    @Override
    public Optional<ArtifactRow> find(String tenant, String id) {
        return sql.first("SELECT * FROM wp_artifacts WHERE tenant = ? AND id = ?", JdbcArtifacts::artifact, tenant, id);
    }

    @Override
    public Page<ArtifactRow> list(String tenant, Query query) {
        Map<String, String> columns = Map.of("agent", "agent", "run", "run_id", "subject", "subject", "state", "state");
        return sql.page("wp_artifacts", tenant, query, columns, JdbcArtifacts::artifact);
    }

    @Override
    public List<ArtifactRow> ofWorkflowRun(String tenant, String runId) {
        return sql.list(
                "SELECT * FROM wp_artifacts WHERE tenant = ? AND workflow_run_id = ? ORDER BY seq + 0",
                JdbcArtifacts::artifact,
                tenant,
                runId);
    }

    static OwningRun owner(Row row) {
        return new OwningRun(
                row.text("tenant"),
                row.text("run_id"),
                row.optionalText("subject"),
                row.optionalText("workflow"),
                row.optionalText("workflow_run_id"));
    }

    private static ArtifactRow artifact(Row row) {
        return new ArtifactRow(
                owner(row),
                row.text("id"),
                row.text("agent"),
                row.text("kind"),
                row.json("payload"),
                row.optionalText("json_schema").map(Json::parse),
                row.optionalText("destination"),
                row.constant("autonomy", Autonomy.class),
                row.flag("shadow"),
                row.constant("state", Artifact.State.class),
                row.time("created_at"));
    }
}
