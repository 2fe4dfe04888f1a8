package dev.watchpost.jdbc.internal.table;

import dev.watchpost.internal.ShadowNames;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.operations.AuditEntry;
import dev.watchpost.operations.Operations;
import dev.watchpost.operations.internal.AuditRow;
import dev.watchpost.operations.internal.OperationsTable;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

record JdbcOperations(Sql sql) implements OperationsTable {
    @Override
    public List<Bucket> buckets(String tenant, Instant since) {
        return new DailyCounts(sql).since(tenant, since);
    }

    @Override
    public Operations.Workload workload(String tenant) {
        return new Backlog(
                sql.number("SELECT count(*)" + JdbcBacklog.QUEUED + " AND tenant = ?", tenant),
                sql.number("SELECT count(*) FROM wp_runs WHERE tenant = ? AND working", tenant),
                sql.number("SELECT count(*) FROM wp_alerts WHERE tenant = ? AND due_at IS NOT NULL", tenant),
                sql.number("SELECT count(*)" + JdbcUndelivered.COUNTED + " AND tenant = ?", tenant),
                sql.number("SELECT count(*) FROM wp_owed WHERE tenant = ? AND state <> 'parked'", tenant),
                sql.number("SELECT count(*) FROM wp_owed WHERE tenant = ? AND state = 'parked'", tenant),
                sql.list(
                        "SELECT dependency" + JdbcBreakers.HOLDING_UP + " AND tenant = ? ORDER BY dependency",
                        row -> row.text("dependency"),
                        tenant));
    }

    @Override
    public ForPeople waiting(String tenant) {
        String undelivered = "SELECT count(*)" + JdbcUndelivered.COUNTED + " AND tenant = ? AND state ";
        return new ForPeople(
                sql.number("SELECT count(*) FROM wp_approvals WHERE tenant = ? AND state = 'pending'", tenant),
                // Where nobody takes alerts, these are all that were ever posted.
                sql.number(
                        "SELECT count(*) FROM (SELECT 1 FROM wp_reviews WHERE tenant = ? AND state = 'unresolved' AND assignee IS NULL LIMIT 500) counted",
                        tenant),
                sql.number("SELECT count(*) FROM wp_owed WHERE tenant = ? AND state = 'parked'", tenant),
                sql.number(undelivered + "= 'needs_operator'", tenant),
                sql.number(undelivered + "IN ('parked', 'rejected')", tenant));
    }

    @Override
    public List<Operations.SilentTrigger> silentTriggers(String tenant, Instant now) {
        return sql.list(
                "SELECT * FROM wp_timers WHERE tenant = ? AND kind = ? AND due_at <= ? ORDER BY due_at",
                row -> new Overdue(
                        row.text("agent"),
                        row.text("trigger_key"),
                        row.time("due_at").minus(Duration.parse(row.text("spec")))),
                tenant,
                Task.Kind.TRIGGER_OVERDUE.storedName(),
                now);
    }

    @Override
    public Map<String, Integer> failureStreaks(String tenant) {
        return sql
                .list(
                        "SELECT * FROM wp_failure_streaks WHERE tenant = ? AND failures > 0",
                        row -> Map.entry(row.text("agent"), row.integer("failures")),
                        tenant)
                .stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public Page<AuditEntry> audit(String tenant, Query query) {
        return sql.page("wp_audit", tenant, query, Map.of("agent", "agent"), JdbcOperations::entry);
    }

    @Override
    public List<OpenBreaker> breakers(String tenant) {
        return sql.list(
                "SELECT * FROM wp_breakers WHERE tenant = ? AND probe_at IS NOT NULL ORDER BY dependency",
                row -> new OpenBreaker(
                        row.text("dependency"), row.time("failing_since"), row.time("probe_at"), row.text("detail")),
                tenant);
    }

    @Override
    public List<OpenEpisode> episodes(String tenant, int limit) {
        return sql.list(
                "SELECT * FROM wp_episodes WHERE tenant = ? AND since IS NOT NULL ORDER BY since DESC, subject, tag LIMIT ?",
                row -> {
                    String[] agentAndFlag = ShadowNames.plain(row.text("tag")).split("/", 2);
                    return new OpenEpisode(
                            agentAndFlag[0],
                            agentAndFlag[1],
                            row.text("subject"),
                            ShadowNames.isShadow(row.text("tag")),
                            row.integer("number"),
                            row.time("since"),
                            !row.flag("firing"),
                            row.optionalTime("left_at"));
                },
                tenant,
                limit);
    }

    @Override
    public List<AuditEntry> deploys(String tenant, int limit) {
        return sql.list(
                """
                SELECT * FROM wp_audit WHERE tenant = ?
                AND (action LIKE 'deployed %' OR action LIKE 'rolled back %' OR action LIKE 'renamed %' OR action IN (?, ?, ?))
                ORDER BY seq DESC LIMIT ?""",
                JdbcOperations::entry,
                tenant,
                Audit.OVERWROTE_EDIT,
                Audit.FOUND_NO_FILE,
                Audit.PAUSED_WITHOUT_FILE,
                limit);
    }

    @Override
    public List<AuditEntry> deployConcerns(String tenant, Instant since) {
        return sql.list(
                """
                SELECT * FROM wp_audit WHERE tenant = ? AND action = ? AND written_at > ?
                UNION ALL
                SELECT * FROM wp_audit WHERE tenant = ? AND seq IN (
                    SELECT max(a.seq) FROM wp_imports i
                    JOIN wp_heads h ON h.tenant = i.tenant AND h.kind = i.kind AND h.slug = i.slug
                    JOIN wp_audit a ON a.tenant = i.tenant AND a.agent = i.slug AND a.action IN (?, ?)
                    WHERE i.tenant = ? AND i.state IN ('gone', 'paused') GROUP BY i.slug)
                ORDER BY seq DESC""",
                JdbcOperations::entry,
                tenant,
                Audit.OVERWROTE_EDIT,
                since,
                tenant,
                Audit.FOUND_NO_FILE,
                Audit.PAUSED_WITHOUT_FILE,
                tenant);
    }

    @Override
    public void signOut(String tenant, String sessionId, Instant expires, Instant now) {
        sql.update("DELETE FROM wp_sign_outs WHERE tenant = ? AND expires_at < ?", tenant, now);
        sql.update(
                "INSERT INTO wp_sign_outs (tenant, id, expires_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                tenant,
                sessionId,
                expires);
    }

    @Override
    public boolean hasSignedOut(String tenant, String sessionId) {
        return sql.number("SELECT count(*) FROM wp_sign_outs WHERE tenant = ? AND id = ?", tenant, sessionId) > 0;
    }

    private static AuditEntry entry(Row row) {
        return new AuditRow(
                row.time("written_at"),
                row.text("author"),
                row.text("action"),
                row.text("target"),
                row.optionalText("agent"),
                row.optionalText("subject"));
    }
}
