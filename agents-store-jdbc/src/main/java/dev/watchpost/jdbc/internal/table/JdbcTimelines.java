package dev.watchpost.jdbc.internal.table;

import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.workflow.StepRun;
import dev.watchpost.workflow.internal.TimelineRow;
import dev.watchpost.workflow.internal.TimelineTable;
import java.util.List;

record JdbcTimelines(Sql sql) implements TimelineTable {
    @Override
    public void save(RunRow run, TimelineRow entry) {
        sql.update(
                """
                INSERT INTO wp_workflow_steps (tenant, workflow_run_id, subject, number, name, role, round, attempt, agent,
                    run_id, started_at, outcome, detail, artifact_id, approval_id, finished_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (tenant, workflow_run_id, number) DO UPDATE SET outcome = excluded.outcome, detail = excluded.detail,
                    artifact_id = excluded.artifact_id, approval_id = excluded.approval_id, finished_at = excluded.finished_at""",
                run.tenant,
                run.id,
                run.subject,
                entry.number,
                entry.step,
                entry.role,
                entry.round,
                entry.attempt,
                entry.agent,
                entry.runId,
                entry.startedAt,
                entry.outcome,
                entry.detail,
                entry.artifactId,
                entry.approvalId,
                entry.finishedAt);
    }

    @Override
    public List<TimelineRow> of(RunRow run) {
        return sql.list(
                "SELECT * FROM wp_workflow_steps WHERE tenant = ? AND workflow_run_id = ? ORDER BY number",
                JdbcTimelines::entry,
                run.tenant,
                run.id);
    }

    private static TimelineRow entry(Row row) {
        TimelineRow entry = new TimelineRow(
                row.integer("number"),
                row.text("name"),
                row.constant("role", StepRun.Role.class),
                row.integer("round"),
                row.integer("attempt"),
                row.time("started_at"));
        entry.outcome = row.constant("outcome", StepRun.Outcome.class);
        entry.detail = row.text("detail");
        entry.agent = row.optionalText("agent").orElse(null);
        entry.runId = row.optionalText("run_id").orElse(null);
        entry.artifactId = row.optionalText("artifact_id").orElse(null);
        entry.approvalId = row.optionalText("approval_id").orElse(null);
        entry.finishedAt = row.optionalTime("finished_at").orElse(null);
        return entry;
    }
}
