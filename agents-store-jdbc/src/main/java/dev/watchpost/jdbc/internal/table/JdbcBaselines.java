package dev.watchpost.jdbc.internal.table;

import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.run.internal.scan.BaselineTable;
import java.util.Optional;

record JdbcBaselines(Sql sql) implements BaselineTable {
    @Override
    public Optional<String> takenBy(String tenant, String agent) {
        return sql.first(
                "SELECT run_id FROM wp_baselines WHERE tenant = ? AND agent = ?",
                row -> row.text("run_id"),
                tenant,
                agent);
    }

    @Override
    public void save(String tenant, String agent, String runId) {
        sql.update(
                "INSERT INTO wp_baselines (tenant, agent, run_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                tenant,
                agent,
                runId);
    }
}
