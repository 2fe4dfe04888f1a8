package dev.watchpost.jdbc;

import dev.watchpost.agent.Autonomy;
import dev.watchpost.internal.Json;
import dev.watchpost.run.Artifact;
import dev.watchpost.run.internal.ArtifactRow;
import dev.watchpost.run.internal.ArtifactTable;
import dev.watchpost.run.internal.Origin;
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
                artifact.origin().workflow(),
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
                "SELECT * FROM wp_artifacts WHERE tenant = ? AND workflow_run_id = ?",
                JdbcArtifacts::artifact,
                tenant,
                runId);
    }

    static Origin origin(Row row) {
        return new Origin(
                row.text("tenant"),
                row.text("run_id"),
                row.optionalText("subject"),
                row.optionalText("workflow"),
                row.optionalText("workflow_run_id"));
    }

    private static ArtifactRow artifact(Row row) {
        return new ArtifactRow(
                origin(row),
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
