package dev.watchpost.jdbc.internal.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.internal.StoredDefinition;
import dev.watchpost.alert.internal.episode.Rearming;
import dev.watchpost.deploy.internal.RenameTable;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.jdbc.internal.sql.Sql;
import java.util.List;
import java.util.Map;

record JdbcRenames(Sql sql) implements RenameTable {
    @Override
    public void move(String tenant, String from, String to) {
        // Before the tags: a sender that has claimed the old tag has either stored that by now, or must read its row
        // again.
        sql.update(
                "UPDATE wp_alerts SET version = version + 1 WHERE tenant = ? AND agent = ? AND state IN ('pending', 'parked')",
                tenant,
                from);
        moveCases(tenant, from, to);
        sql.update("UPDATE wp_definitions SET slug = ? WHERE tenant = ? AND slug = ?", to, tenant, from);
        sql.update("UPDATE wp_heads SET slug = ? WHERE tenant = ? AND slug = ?", to, tenant, from);
        for (boolean shadow : List.of(false, true)) {
            String before = ShadowNames.of(from, shadow);
            String after = ShadowNames.of(to, shadow);
            RenamedTables.BY_AGENT.forEach(table -> sql.update(
                    "UPDATE " + table + " SET agent = ? WHERE tenant = ? AND agent = ?", after, tenant, before));
            sql.update(
                    "UPDATE wp_claims SET owner = ? WHERE tenant = ? AND owner = ?",
                    Rearming.baselineOwner(after),
                    tenant,
                    Rearming.baselineOwner(before));
            RenamedTables.BY_TAG.forEach(table -> sql.update(
                    "UPDATE " + table + " SET tag = ? || substr(tag, ?) WHERE tenant = ? AND substr(tag, 1, ?) = ?",
                    after,
                    before.length() + 1,
                    tenant,
                    before.length() + 1,
                    before + "/"));
        }
    }

    /** A trial takes only the cases that name its agent. */
    private void moveCases(String tenant, String from, String to) {
        List<Map.Entry<String, ObjectNode>> cases = sql.list(
                "SELECT run_id, frozen FROM wp_feedback_cases WHERE tenant = ? AND agent = ?",
                row -> Map.entry(row.text("run_id"), (ObjectNode) row.json("frozen")),
                tenant,
                from);
        sql.updateEach(
                "UPDATE wp_feedback_cases SET frozen = ? WHERE tenant = ? AND run_id = ?",
                cases,
                frozen -> Sql.values(frozen.getValue().put("agent", to), tenant, frozen.getKey()));
    }

    @Override
    public void rewrite(StoredDefinition version, JsonNode body) {
        sql.update(
                "UPDATE wp_definitions SET body = ? WHERE tenant = ? AND kind = ? AND slug = ? AND version = ?",
                body,
                version.tenant(),
                version.kind(),
                version.slug(),
                version.version());
    }

    @Override
    public List<String> subjects(String tenant, String agent) {
        return sql.list("""
                SELECT subject FROM wp_alerts WHERE tenant = ? AND agent = ? AND subject IS NOT NULL
                UNION SELECT subject FROM wp_trail WHERE tenant = ? AND agent = ? AND subject IS NOT NULL AND tag IS NOT NULL""", row -> row.text("subject"), tenant, agent, tenant, agent);
    }

    @Override
    public long alertChanges(String tenant, String agent) {
        return sql.number("SELECT sum(version + 1) FROM wp_alerts WHERE tenant = ? AND agent = ?", tenant, agent);
    }
}
