package dev.watchpost.jdbc.internal.table;

import dev.watchpost.internal.Json;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.run.Approval;
import dev.watchpost.run.internal.approval.ApprovalDecision;
import dev.watchpost.run.internal.approval.ApprovalRequest;
import dev.watchpost.run.internal.approval.ApprovalRow;
import dev.watchpost.run.internal.approval.ApprovalTable;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record JdbcApprovals(Sql sql) implements ApprovalTable {
    @Override
    public void insert(ApprovalRow approval) {
        sql.update(
                """
                INSERT INTO wp_approvals (tenant, id, run_id, subject, workflow, workflow_run_id, agent, kind, title, effect,
                    proposal, json_schema, artifact_id, call_key, approvers, created_at, expires_at, state, reason, edited)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', FALSE)""",
                approval.tenant(),
                approval.id(),
                approval.runId(),
                approval.subject(),
                approval.workflow(),
                approval.workflowRunId(),
                approval.agent(),
                approval.kind(),
                approval.title(),
                approval.effect(),
                approval.proposal(),
                approval.schema(),
                approval.artifactId(),
                approval.request().callKey(),
                Json.tree(approval.approvers()),
                approval.createdAt(),
                approval.expiresAt(),
                approval.state());
    }

    @Override
    public void saveDecision(ApprovalRow approval) {
        sql.update(
                "UPDATE wp_approvals SET state = ?, decided_by = ?, decided_at = ?, reason = ?, edits = ?, edited = ? WHERE tenant = ? AND id = ?",
                approval.state(),
                approval.decidedBy(),
                approval.decidedAt(),
                approval.reason(),
                approval.edits(),
                approval.edits().isPresent(),
                approval.tenant(),
                approval.id());
    }

    @Override
    public Optional<ApprovalRow> find(String tenant, String id) {
        return sql.first("SELECT * FROM wp_approvals WHERE tenant = ? AND id = ?", JdbcApprovals::approval, tenant, id);
    }

    @Override
    public List<ApprovalRow> ofRun(String tenant, String runId) {
        return sql.list(
                "SELECT * FROM wp_approvals WHERE tenant = ? AND run_id = ? ORDER BY seq",
                JdbcApprovals::approval,
                tenant,
                runId);
    }

    @Override
    public Page<ApprovalRow> list(String tenant, Query query) {
        Map<String, String> columns = Map.of("agent", "agent", "run", "run_id", "subject", "subject", "state", "state");
        return sql.page("wp_approvals", tenant, query, columns, JdbcApprovals::approval);
    }

    private static ApprovalRow approval(Row row) {
        return new ApprovalRow(
                JdbcArtifacts.owner(row),
                row.text("id"),
                new ApprovalRequest(
                        row.constant("kind", Approval.Kind.class),
                        row.text("agent"),
                        row.text("title"),
                        row.text("effect"),
                        row.json("proposal"),
                        row.optionalText("json_schema").map(Json::parse),
                        row.optionalText("artifact_id"),
                        row.optionalText("call_key")),
                Json.strings(row.json("approvers")),
                row.time("created_at"),
                row.time("expires_at"),
                new ApprovalDecision(
                        row.constant("state", Approval.State.class),
                        row.optionalText("decided_by"),
                        row.optionalTime("decided_at"),
                        row.text("reason"),
                        row.optionalText("edits").map(Json::parse)));
    }
}
