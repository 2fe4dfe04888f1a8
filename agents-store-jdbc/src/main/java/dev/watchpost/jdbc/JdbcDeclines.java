package dev.watchpost.jdbc;

import dev.watchpost.run.internal.DeclineTable;
import dev.watchpost.run.internal.RunRow;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

record JdbcDeclines(Sql sql) implements DeclineTable {
    @Override
    public Map<String, String> fingerprints(String tenant, String agent, String tag, Collection<String> subjects) {
        return sql
                .list("""
                        SELECT subject, fingerprint FROM wp_declines d WHERE tenant = ? AND subject {in list} AND agent = ? AND tag = ?
                        AND NOT EXISTS (SELECT 1 FROM wp_alerts a WHERE a.tenant = d.tenant AND a.run_id = d.run_id
                            AND a.kind = 'message' AND a.state || '' = 'rejected')""", row -> Map.entry(row.text("subject"), row.text("fingerprint")), tenant, subjects, agent, tag)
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
