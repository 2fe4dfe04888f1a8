package dev.watchpost.jdbc;

import dev.watchpost.run.internal.DeclineTable;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

record JdbcDeclines(Sql sql) implements DeclineTable {
    @Override
    public Map<String, String> fingerprints(String tenant, String agent, String tag, Collection<String> subjects) {
        return sql
                .list(
                        "SELECT subject, fingerprint FROM wp_declines WHERE tenant = ? AND subject {in list} AND agent = ? AND tag = ?",
                        row -> Map.entry(row.text("subject"), row.text("fingerprint")),
                        tenant,
                        subjects,
                        agent,
                        tag)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public void save(String tenant, String agent, String tag, String subject, String fingerprint) {
        sql.update("""
                INSERT INTO wp_declines (tenant, subject, agent, tag, fingerprint) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (tenant, subject, agent, tag) DO UPDATE SET fingerprint = excluded.fingerprint""", tenant, subject, agent, tag, fingerprint);
    }
}
