package dev.watchpost.jdbc;

import dev.watchpost.dispatch.TimerRow;
import dev.watchpost.dispatch.TriggerTable;
import dev.watchpost.store.internal.Task;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

record JdbcTriggers(Sql sql) implements TriggerTable {
    private static final String TIMERS = " FROM wp_timers WHERE tenant = ? AND kind = ? AND agent = ?";

    @Override
    public Optional<TimerRow> lockTimer(String tenant, Task.Kind kind, String agent, String trigger) {
        return sql.first(
                "SELECT *" + TIMERS + " AND trigger_key = ? {for update}",
                JdbcTriggers::timer,
                tenant,
                kind,
                agent,
                trigger);
    }

    @Override
    public List<TimerRow> lockTimers(String tenant, Task.Kind kind, String agent) {
        return sql.list(
                "SELECT *" + TIMERS + " ORDER BY trigger_key {for update}", JdbcTriggers::timer, tenant, kind, agent);
    }

    @Override
    public void save(TimerRow timer) {
        sql.update(
                """
                INSERT INTO wp_timers (tenant, kind, agent, trigger_key, spec, due_at, task_id) VALUES (?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (tenant, kind, agent, trigger_key) DO UPDATE SET due_at = excluded.due_at, task_id = excluded.task_id""",
                timer.tenant(),
                timer.kind(),
                timer.agent(),
                timer.trigger(),
                timer.spec(),
                timer.dueAt(),
                timer.taskId());
    }

    @Override
    public void delete(TimerRow timer) {
        sql.update(
                "DELETE" + TIMERS + " AND trigger_key = ?",
                timer.tenant(),
                timer.kind(),
                timer.agent(),
                timer.trigger());
    }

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

    @Override
    public int addFailure(String tenant, String agent) {
        return (int) sql.number("""
                INSERT INTO wp_failure_streaks AS streak (tenant, agent, failures) VALUES (?, ?, 1)
                ON CONFLICT (tenant, agent) DO UPDATE SET failures = streak.failures + 1 RETURNING failures""", tenant, agent);
    }

    @Override
    public int clearFailures(String tenant, String agent) {
        return (int) sql.number(
                "DELETE FROM wp_failure_streaks WHERE tenant = ? AND agent = ? RETURNING failures", tenant, agent);
    }

    private static TimerRow timer(Row row) {
        return new TimerRow(
                row.text("tenant"),
                row.constant("kind", Task.Kind.class),
                row.text("agent"),
                row.text("trigger_key"),
                row.text("spec"),
                row.time("due_at"),
                row.optionalText("task_id").orElse(null));
    }
}
