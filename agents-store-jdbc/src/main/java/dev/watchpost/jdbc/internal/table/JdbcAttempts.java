package dev.watchpost.jdbc.internal.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.run.internal.owed.AttemptRow;
import dev.watchpost.run.internal.owed.AttemptTable;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

record JdbcAttempts(Sql sql) implements AttemptTable {
    private static final String ALL = "SELECT * FROM wp_attempts WHERE tenant = ? AND progress <> 'held'";

    @Override
    public void save(String tenant, String agent, Collection<AttemptRow> rows, Instant now) {
        sql.updateEach(
                """
                INSERT INTO wp_attempts (tenant, subject, agent, tag, fingerprint, work_id, run_id, paid, progress, paid_by, problem, written_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (tenant, subject, agent, tag) DO UPDATE SET fingerprint = excluded.fingerprint, work_id = excluded.work_id,
                    run_id = excluded.run_id, paid = excluded.paid, progress = excluded.progress, paid_by = excluded.paid_by,
                    problem = excluded.problem, written_at = excluded.written_at""",
                rows,
                row -> Sql.values(
                        tenant,
                        row.subject(),
                        agent,
                        row.tag(),
                        row.fingerprint(),
                        row.workId(),
                        row.runId(),
                        row.paid(),
                        row.progress(),
                        Json.tree(row.paidBy()),
                        row.problem(),
                        now));
    }

    @Override
    public void hold(String tenant, String agent, String workId, Collection<AttemptRow> rows, Instant now) {
        sql.update("DELETE FROM wp_attempts WHERE tenant = ? AND work_id = ? AND progress = 'held'", tenant, workId);
        sql.updateEach(
                """
                INSERT INTO wp_attempts AS known (tenant, subject, agent, tag, fingerprint, work_id, run_id, paid, progress, paid_by, problem, written_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, 0, 'held', '[]', '', ?)
                ON CONFLICT (tenant, subject, agent, tag) DO UPDATE SET fingerprint = excluded.fingerprint, work_id = excluded.work_id,
                    progress = 'held', written_at = excluded.written_at
                WHERE known.progress IN ('held', 'dismissed')""",
                rows,
                row -> Sql.values(
                        tenant, row.subject(), agent, row.tag(), row.fingerprint(), workId, row.runId(), now));
    }

    @Override
    public List<AttemptRow> find(String tenant, String agent, Collection<String> subjects) {
        return sql.list(ALL + " AND subject {in list} AND agent = ?", JdbcAttempts::attempt, tenant, subjects, agent);
    }

    @Override
    public List<AttemptRow> ofRun(String tenant, String runId) {
        return sql.list(ALL + " AND run_id = ?", JdbcAttempts::attempt, tenant, runId);
    }

    @Override
    public List<AttemptRow> ofWork(String tenant, String workId) {
        return sql.list(ALL + " AND work_id = ?", JdbcAttempts::attempt, tenant, workId);
    }

    @Override
    public void resetAskedFor(String tenant) {
        sql.update("""
                UPDATE wp_attempts SET paid = 0, progress = 'none'
                WHERE tenant = ? AND progress <> 'held' AND work_id IN (SELECT id FROM wp_owed WHERE tenant = ? AND asked_by IS NOT NULL)""", tenant, tenant);
    }

    @Override
    public void dismiss(String tenant, String workId) {
        sql.update("UPDATE wp_attempts SET progress = 'dismissed' WHERE tenant = ? AND work_id = ?", tenant, workId);
    }

    @Override
    public void delete(String tenant, String agent, Collection<AttemptRow> rows) {
        sql.updateEach(
                "DELETE FROM wp_attempts WHERE tenant = ? AND subject = ? AND agent = ? AND tag = ?",
                rows,
                row -> Sql.values(tenant, row.subject(), agent, row.tag()));
    }

    @Override
    public void deleteOfWork(String tenant, String workId) {
        sql.later(
                "DELETE FROM wp_attempts WHERE tenant = ? AND work_id = ? AND progress NOT IN ('dismissed', 'held')",
                tenant,
                workId);
    }

    private static AttemptRow attempt(Row row) {
        return new AttemptRow(
                row.text("subject"),
                row.text("tag"),
                row.text("fingerprint"),
                row.text("work_id"),
                row.text("run_id"),
                row.integer("paid"),
                row.constant("progress", AttemptRow.Progress.class),
                row.json("paid_by").valueStream().map(JsonNode::asText).toList(),
                row.text("problem"));
    }
}
