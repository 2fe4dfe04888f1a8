package dev.watchpost.jdbc.internal.table;

import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.store.internal.AuditTable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

record JdbcAudit(Sql sql) implements AuditTable {
    @Override
    public void add(
            String tenant,
            Instant time,
            String author,
            String action,
            String target,
            @Nullable String agent,
            @Nullable String subject) {
        sql.later(
                "INSERT INTO wp_audit (tenant, written_at, author, action, target, agent, subject) VALUES (?, ?, ?, ?, ?, ?, ?)",
                tenant,
                time,
                author,
                action,
                target,
                agent,
                subject);
    }
}
