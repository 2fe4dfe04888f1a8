package dev.watchpost.jdbc.internal.table;

import dev.watchpost.dispatch.event.CooldownTable;
import dev.watchpost.jdbc.internal.sql.Sql;
import java.time.Instant;
import java.util.Optional;

record JdbcCooldowns(Sql sql) implements CooldownTable {

    @Override
    public Optional<Instant> lastFinished(String tenant, String agent, String trigger, String subject) {
        return sql.first(
                "SELECT finished_at FROM wp_cooldowns WHERE tenant = ? AND subject = ? AND agent = ? AND trigger_key = ?",
                row -> row.time("finished_at"),
                tenant,
                subject,
                agent,
                trigger);
    }

    @Override
    public void saveFinished(
            String tenant, String agent, String trigger, String subject, Instant finished, Instant until) {
        sql.update("""
                INSERT INTO wp_cooldowns (tenant, subject, agent, trigger_key, finished_at, ends_at) VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (tenant, subject, agent, trigger_key) DO UPDATE SET finished_at = excluded.finished_at, ends_at = excluded.ends_at""", tenant, subject, agent, trigger, finished, until);
    }
}
