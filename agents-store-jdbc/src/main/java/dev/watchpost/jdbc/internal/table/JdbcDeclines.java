package dev.watchpost.jdbc.internal.table;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.scan.DeclineTable;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

record JdbcDeclines(Sql sql) implements DeclineTable {
    @Override
    public Map<String, String> fingerprints(RunRow run, String tag, Collection<String> subjects) {
        return sql
                .list(
                        """
                        SELECT d.subject, d.fingerprint FROM wp_declines d
                        LEFT JOIN wp_runs r ON r.id = d.run_id AND r.tenant || '' = d.tenant
                        WHERE d.tenant = ? AND d.subject {in list} AND d.agent = ? AND d.tag = ?
                        AND (r.parent_id IS NULL OR r.parent_id <> ?)
                        AND NOT EXISTS (SELECT 1 FROM wp_runs lost WHERE lost.id IN (d.run_id, r.parent_id)
                            AND lost.tenant || '' = d.tenant AND lost.status || '' IN ('failed', 'cancelled'))
                        AND NOT EXISTS (SELECT 1 FROM wp_alerts a WHERE a.tenant = d.tenant AND a.run_id IN (d.run_id, r.parent_id)
                            AND a.kind = 'message' AND a.state || '' = 'rejected')""",
                        row -> Map.entry(row.text("subject"), row.text("fingerprint")),
                        run.tenant,
                        subjects,
                        run.agent,
                        tag,
                        requireNonNullElse(run.parentId, ""))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public void save(RunRow run, String tag, String subject, String fingerprint) {
        sql.update("""
                INSERT INTO wp_declines (tenant, subject, agent, tag, fingerprint, run_id) VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (tenant, subject, agent, tag) DO UPDATE SET fingerprint = excluded.fingerprint, run_id = excluded.run_id""", run.tenant, subject, run.agent, tag, fingerprint, run.id);
    }
}
