package dev.watchpost.jdbc.internal.table;

import dev.watchpost.alert.Silence;
import dev.watchpost.alert.internal.silence.SilenceRow;
import dev.watchpost.alert.internal.silence.SilenceTable;
import dev.watchpost.jdbc.internal.sql.Sql;
import java.time.Instant;
import java.util.List;

record JdbcSilences(Sql sql) implements SilenceTable {
    @Override
    public void insert(String tenant, SilenceRow silence) {
        sql.update(
                """
                INSERT INTO wp_silences (tenant, id, agent, tag, subject, ends_at, reason, author, created_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                tenant,
                silence.id(),
                silence.scope().agent().orElse(null),
                silence.scope().tag().orElse(null),
                silence.scope().subject().orElse(null),
                silence.until(),
                silence.reason(),
                silence.author(),
                silence.createdAt());
    }

    @Override
    public List<SilenceRow> inForce(String tenant, Instant now) {
        return sql.list(
                "SELECT * FROM wp_silences WHERE tenant = ? AND ends_at > ? AND lifted_by IS NULL ORDER BY seq + 0",
                row -> new SilenceRow(
                        row.text("id"),
                        Silence.Scope.of(
                                row.optionalText("agent").orElse(null),
                                row.optionalText("tag").orElse(null),
                                row.optionalText("subject").orElse(null)),
                        row.time("ends_at"),
                        row.text("reason"),
                        row.text("author"),
                        row.time("created_at")),
                tenant,
                now);
    }

    @Override
    public boolean lift(String tenant, String id, String operator, Instant now) {
        String update = "UPDATE wp_silences SET ends_at = ?, lifted_by = ? WHERE tenant = ? AND id = ? AND ends_at > ?";
        return sql.update(update, now, operator, tenant, id, now) == 1;
    }
}
