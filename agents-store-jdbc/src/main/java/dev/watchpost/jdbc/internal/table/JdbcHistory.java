package dev.watchpost.jdbc.internal.table;

import dev.watchpost.dispatch.retention.HistoryTable;
import dev.watchpost.jdbc.internal.sql.Sql;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

record JdbcHistory(Sql sql) implements HistoryTable {
    /** A step keeps its transcript while what it left over is owed. */
    private static final String NO_STEP_KEPT =
            " AND (SELECT count(*) FROM wp_runs s WHERE s.tenant = r.tenant AND s.parent_id = r.id AND NOT s.expired) = 0";

    @Override
    public int deleteEmptyRuns(String tenant, Instant before, int batch) {
        return deleteRuns("reason = 'nothing_new'", tenant, before, batch);
    }

    @Override
    public int deleteRuns(String tenant, Instant before, int batch) {
        return deleteRuns("reason <> 'nothing_new'", tenant, before, batch);
    }

    private int deleteRuns(String condition, String tenant, Instant before, int batch) {
        List<String> roots = sql.list(
                "SELECT id FROM wp_runs r WHERE tenant = ? AND finished_at < ? AND expired AND parent_id IS NULL AND "
                        + condition + JdbcRetention.NOT_OWED + NO_STEP_KEPT + " ORDER BY finished_at LIMIT ?",
                row -> row.text("id"),
                tenant,
                before,
                batch);
        if (roots.isEmpty()) {
            return 0;
        }
        List<String> runs = withSteps(tenant, roots);
        // A decline counts unless its run failed or its digest was refused, which could not be seen once the run has
        // gone.
        List<String> lost = sql.list("""
                SELECT id FROM wp_runs r WHERE tenant || '' = ? AND id {in list} AND (status || '' IN ('failed', 'cancelled')
                    OR EXISTS (SELECT 1 FROM wp_alerts a WHERE a.tenant = r.tenant AND a.run_id = r.id
                        AND a.kind = 'message' AND a.state || '' = 'rejected'))""", row -> row.text("id"), tenant, runs);
        sql.update("DELETE FROM wp_declines WHERE tenant = ? AND run_id {in list}", tenant, withSteps(tenant, lost));
        for (String table : List.of("wp_turns", "wp_steps", "wp_run_marks")) {
            sql.update("DELETE FROM " + table + " WHERE tenant = ? AND run_id {in list}", tenant, runs);
        }
        sql.update("DELETE FROM wp_workflow_steps WHERE tenant = ? AND workflow_run_id {in list}", tenant, roots);
        sql.update("DELETE FROM wp_runs WHERE tenant || '' = ? AND id {in list}", tenant, runs);
        return roots.size();
    }

    private List<String> withSteps(String tenant, List<String> runs) {
        List<String> steps = sql.list(
                "SELECT id FROM wp_runs WHERE tenant = ? AND parent_id IS NOT NULL AND parent_id {in list}",
                row -> row.text("id"),
                tenant,
                runs);
        return Stream.concat(runs.stream(), steps.stream()).toList();
    }

    @Override
    public int deleteAlerts(String tenant, Instant before, Collection<String> keptTags, int batch) {
        // The run of owed work never expires. A refused digest stays as long as its run, whose declines it undoes.
        // A tag that was once re-armed counts as free unless an alert holds it.
        List<String> ids = sql.list("""
                SELECT id FROM wp_alerts t WHERE tenant = ? AND created_at < ? AND updated_at < ? AND due_at IS NULL AND NOT undelivered
                AND (ended OR (NOT coalesce(tag, '') {in list} AND (SELECT count(*) FROM wp_episodes p WHERE p.tenant = t.tenant
                    AND p.subject = t.subject AND (p.tag = t.tag OR t.shadow) AND p.rearmed_at IS NOT NULL) = 0))
                AND coalesce((SELECT expired AND (t.kind <> 'message' OR t.state <> 'rejected') FROM wp_runs r
                    WHERE r.id = t.run_id AND r.tenant || '' = t.tenant), TRUE)
                AND NOT EXISTS (SELECT 1 FROM wp_escalations e WHERE e.tenant = t.tenant AND e.alert_id = t.id)
                ORDER BY created_at LIMIT ?""", row -> row.text("id"), tenant, before, before, keptTags, batch);
        new DailyCounts(sql).keepAlerts(tenant, ids);
        return sql.update("DELETE FROM wp_alerts WHERE tenant = ? AND id {in list}", tenant, ids);
    }

    @Override
    public int deleteUsage(String tenant, Instant before, int batch) {
        // The month only lets the index narrow it, so it is late enough for any billing zone.
        return sql.deleteSome(
                "wp_usage",
                """
                tenant = ? AND month <= ? AND started_at < ?
                AND coalesce((SELECT expired FROM wp_runs r WHERE r.id = coalesce(nullif(t.workflow_run_id, ''), t.run_id)
                    AND r.tenant || '' = t.tenant), TRUE)
                ORDER BY month, seq""",
                batch,
                tenant,
                JdbcSpend.number(YearMonth.from(before.atOffset(ZoneOffset.MAX))),
                before);
    }
}
