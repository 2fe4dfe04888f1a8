package dev.watchpost.jdbc.internal.table;

import dev.watchpost.alert.internal.escalation.EscalationTable;
import dev.watchpost.jdbc.internal.sql.Sql;
import java.util.Optional;

record JdbcEscalations(Sql sql) implements EscalationTable {
    @Override
    public boolean insert(String tenant, Armed escalation) {
        int added = sql.update(
                """
                INSERT INTO wp_escalations (tenant, id, alert_id, subject, recipient, waited)
                VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
                tenant,
                escalation.id(),
                escalation.alertId(),
                escalation.subject(),
                escalation.recipient(),
                escalation.waited());
        return added == 1;
    }

    @Override
    public Optional<Armed> find(String tenant, String id) {
        return sql.first(
                "SELECT * FROM wp_escalations WHERE tenant = ? AND id = ?",
                row -> new Armed(
                        id, row.text("alert_id"), row.text("subject"), row.text("recipient"), row.text("waited")),
                tenant,
                id);
    }

    @Override
    public boolean delete(String tenant, String id) {
        return sql.update("DELETE FROM wp_escalations WHERE tenant = ? AND id = ?", tenant, id) == 1;
    }
}
