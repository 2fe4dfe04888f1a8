package dev.watchpost.jdbc.internal.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.jdbc.internal.sql.Arguments;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.run.OwedWork;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.owed.OwedRow;
import dev.watchpost.run.internal.owed.OwedTable;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.TriggerEvents;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

record JdbcOwed(Sql sql) implements OwedTable {
    private static final String ALL = "SELECT * FROM wp_owed WHERE tenant = ?";
    private static final String AT_REST = " AND state <> 'running'";
    private static final String REPLACEABLE = AT_REST + " AND replaceable AND coalesce(as_of, changed_at) <= ?";
    private static final String AFRESH =
            "UPDATE wp_owed SET state = 'waiting', due_at = ?, cause_since = ?, told_at = NULL";

    @Override
    public void save(OwedRow work) {
        sql.update(
                """
                INSERT INTO wp_owed (tenant, id, agent, source, subject, series, triggers, input, event_id, as_of, replaceable, since,
                    state, run_id, attempts, reason, detail, cause, cause_since, dependency, due_at, park_at, changed_at, told_at, asked_by, released)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (tenant, id) DO UPDATE SET input = excluded.input, replaceable = excluded.replaceable, state = excluded.state,
                    run_id = excluded.run_id, attempts = excluded.attempts, reason = excluded.reason, detail = excluded.detail,
                    cause = excluded.cause, cause_since = excluded.cause_since, dependency = excluded.dependency,
                    due_at = excluded.due_at, park_at = excluded.park_at, changed_at = excluded.changed_at,
                    told_at = excluded.told_at, asked_by = excluded.asked_by, released = excluded.released""",
                work.tenant,
                work.id,
                work.agent,
                work.source,
                work.subject,
                work.series,
                Json.tree(work.triggers),
                work.input,
                new TriggerEvents(work.input).ids().stream().reduce((earlier, later) -> later),
                work.asOf,
                work.replaceable,
                work.since,
                work.state,
                work.runId,
                work.attempts,
                work.reason,
                work.detail,
                work.cause,
                work.causeSince,
                work.dependency,
                work.dueAt,
                work.parkAt,
                work.changedAt,
                work.toldAt,
                work.askedBy,
                work.released);
    }

    @Override
    public Optional<OwedRow> find(String tenant, String id) {
        return sql.first(ALL + " AND id = ?", JdbcOwed::work, tenant, id);
    }

    @Override
    public Page<OwedRow> list(String tenant, Query query) {
        return sql.page(
                "wp_owed",
                tenant,
                query,
                Map.of("agent", "agent", "subject", "subject", "state", "state"),
                JdbcOwed::work);
    }

    @Override
    public boolean anyTrouble(String tenant) {
        return sql.exists(
                "SELECT 1 FROM wp_owed WHERE tenant = ? UNION ALL SELECT 1 FROM wp_breakers WHERE tenant = ? AND failures > 0 LIMIT 1",
                tenant,
                tenant);
    }

    @Override
    public List<String> replaceableIds(RunRow run, int limit) {
        String ids = "SELECT id FROM wp_owed WHERE tenant = ? AND agent = ?" + REPLACEABLE;
        return run.subject == null
                ? sql.list(ids + " LIMIT ?", row -> row.text("id"), run.tenant, run.agent, horizon(run.asOf), limit)
                : sql.list(
                        ids + " AND series = ? LIMIT ?",
                        row -> row.text("id"),
                        run.tenant,
                        run.agent,
                        horizon(run.asOf),
                        run.subject,
                        limit);
    }

    @Override
    public List<OwedRow> replaceableBy(OwedRow newer) {
        return sql.list(
                "SELECT * FROM wp_owed o WHERE tenant = ? AND agent = ?" + REPLACEABLE
                        + " AND series = ? AND source = ? AND NOT EXISTS"
                        + " (SELECT 1 FROM wp_attempts a WHERE a.tenant = o.tenant AND a.work_id = o.id AND (a.paid > 0 OR a.paid_by <> '[]') AND a.tag <> '')"
                        + " ORDER BY seq + 0 DESC",
                JdbcOwed::work,
                newer.tenant,
                newer.agent,
                horizon(newer.asOf),
                Arguments.textOrNull(newer.series),
                newer.source);
    }

    /** A run that looks at the world as of some time does nothing for work that came later. */
    private static Object horizon(@Nullable Instant asOf) {
        return asOf == null ? Long.MAX_VALUE : asOf;
    }

    @Override
    public List<OwedRow> ofCause(String tenant, String cause, int limit) {
        return some(AT_REST + " AND cause = ? ORDER BY seq", limit, tenant, cause);
    }

    @Override
    public long countOfCause(String tenant, String cause, long atMost) {
        return sql.number(
                "SELECT count(*) FROM (SELECT 1 FROM wp_owed WHERE tenant = ? AND cause = ? LIMIT ?) counted",
                tenant,
                cause,
                atMost);
    }

    @Override
    public List<OwedRow> due(String tenant, Instant now, int limit) {
        return some(" AND due_at <= ? ORDER BY due_at, seq", limit, tenant, now);
    }

    @Override
    public Optional<Instant> nextDue(String tenant) {
        return sql.first(
                "SELECT due_at FROM wp_owed WHERE tenant = ? AND due_at IS NOT NULL ORDER BY due_at LIMIT 1",
                row -> row.time("due_at"),
                tenant);
    }

    @Override
    public List<OwedRow> overdue(String tenant, String dependency, Instant now, int limit) {
        return some(
                " AND dependency = ? AND state = 'waiting' AND due_at IS NULL AND park_at <= ?",
                limit,
                tenant,
                dependency,
                now);
    }

    @Override
    public Optional<OwedRow> nextProbe(String tenant, String dependency) {
        return sql.first(
                ALL + AT_REST + " AND dependency = ? ORDER BY changed_at, seq LIMIT 1",
                JdbcOwed::work,
                tenant,
                dependency);
    }

    @Override
    public boolean anyHeldUp(String tenant, String dependency, Instant until) {
        return sql.exists(
                "SELECT 1 FROM wp_owed WHERE tenant = ? AND dependency = ? AND changed_at <= ? AND state <> 'parked' LIMIT 1",
                tenant,
                dependency,
                until);
    }

    @Override
    public void hold(String tenant, String dependency) {
        sql.update("UPDATE wp_owed SET due_at = NULL WHERE tenant = ? AND dependency = ?", tenant, dependency);
    }

    @Override
    public void release(String tenant, String dependency, Instant now) {
        sql.update(
                "UPDATE wp_owed SET state = 'waiting', due_at = ? WHERE tenant = ? AND dependency = ?" + AT_REST,
                now,
                tenant,
                dependency);
    }

    @Override
    public int startAfresh(String tenant, String agent, Instant now) {
        return sql.update(AFRESH + " WHERE tenant = ? AND agent = ?" + AT_REST, now, now, tenant, agent);
    }

    @Override
    public int startAfresh(String tenant, String cause, String operator, Instant now) {
        return sql.update(
                AFRESH + ", asked_by = ? WHERE tenant = ? AND cause = ?" + AT_REST, now, now, operator, tenant, cause);
    }

    @Override
    public int releasePutOff(String tenant, Instant now) {
        return sql.update(
                "UPDATE wp_owed SET due_at = ? WHERE tenant = ? AND due_at > ? AND reason = ? AND dependency IS NULL ",
                now,
                tenant,
                now,
                RunReason.PUT_OFF);
    }

    @Override
    public List<Untold> untold(String tenant) {
        return sql.list(
                """
                SELECT cause, count(*) AS parked, min(CASE WHEN told_at IS NULL THEN changed_at END) AS untold_since, max(told_at) AS told_at
                FROM wp_owed WHERE tenant = ? AND state = 'parked' GROUP BY cause HAVING count(told_at) < count(*) ORDER BY cause""",
                row -> new Untold(
                        row.text("cause"),
                        row.integer("parked"),
                        row.time("untold_since"),
                        row.optionalTime("told_at").orElse(null)),
                tenant);
    }

    @Override
    public List<OwedRow> untold(String tenant, String cause, int limit) {
        return some(" AND state = 'parked' AND cause = ? AND told_at IS NULL ORDER BY seq + 0", limit, tenant, cause);
    }

    @Override
    public void markTold(String tenant, String cause, Instant now) {
        sql.update(
                "UPDATE wp_owed SET told_at = ? WHERE tenant = ? AND state = 'parked' AND cause = ?",
                now,
                tenant,
                cause);
    }

    @Override
    public void delete(String tenant, String id) {
        sql.later("DELETE FROM wp_owed WHERE tenant = ? AND id = ?", tenant, id);
    }

    @Override
    public int deleteOfAgent(String tenant, String agent) {
        return sql.update("DELETE FROM wp_owed WHERE tenant = ? AND agent = ?", tenant, agent);
    }

    private List<OwedRow> some(String conditions, int limit, Object... tenantAndArguments) {
        return sql.some("wp_owed", "tenant = ?" + conditions, limit, JdbcOwed::work, tenantAndArguments);
    }

    private static OwedRow work(Row row) {
        OwedRow work = new OwedRow(
                row.text("tenant"),
                row.text("id"),
                row.text("agent"),
                row.constant("source", RunSource.class),
                row.time("since"),
                row.text("run_id"));
        work.subject = row.optionalText("subject").orElse(null);
        work.series = row.optionalText("series").orElse(null);
        work.triggers = row.json("triggers").valueStream().map(JsonNode::asText).toList();
        work.input = row.json("input");
        work.asOf = row.optionalTime("as_of").orElse(null);
        work.replaceable = row.flag("replaceable");
        work.state = row.constant("state", OwedWork.State.class);
        work.attempts = row.integer("attempts");
        work.reason = row.constant("reason", RunReason.class);
        work.detail = row.text("detail");
        work.cause = row.text("cause");
        work.causeSince = row.time("cause_since");
        work.dependency = row.optionalText("dependency").orElse(null);
        work.dueAt = row.optionalTime("due_at").orElse(null);
        work.parkAt = row.optionalTime("park_at").orElse(null);
        work.changedAt = row.time("changed_at");
        work.toldAt = row.optionalTime("told_at").orElse(null);
        work.askedBy = row.optionalText("asked_by").orElse(null);
        work.released = row.flag("released");
        return work;
    }
}
