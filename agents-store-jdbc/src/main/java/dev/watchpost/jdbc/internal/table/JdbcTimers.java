package dev.watchpost.jdbc.internal.table;

import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.TimerTable;
import java.util.List;
import java.util.Optional;

record JdbcTimers(Sql sql) implements TimerTable {
    private static final String TIMERS = " FROM wp_timers WHERE tenant = ? AND kind = ? AND agent = ?";

    @Override
    public Optional<TimerRow> lockTimer(String tenant, Task.Kind kind, String agent, String trigger) {
        return sql.first(
                "SELECT *" + TIMERS + " AND trigger_key = ? {for update}",
                JdbcTimers::timer,
                tenant,
                kind.storedName(),
                agent,
                trigger);
    }

    @Override
    public List<TimerRow> lockTimers(String tenant, Task.Kind kind, String agent) {
        return sql.list(
                "SELECT *" + TIMERS + " ORDER BY trigger_key {for update}",
                JdbcTimers::timer,
                tenant,
                kind.storedName(),
                agent);
    }

    @Override
    public void save(TimerRow timer) {
        sql.later(
                """
                INSERT INTO wp_timers (tenant, kind, agent, trigger_key, spec, due_at, task_id) VALUES (?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (tenant, kind, agent, trigger_key) DO UPDATE SET spec = excluded.spec, due_at = excluded.due_at, task_id = excluded.task_id""",
                timer.tenant(),
                timer.kind().storedName(),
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
                timer.kind().storedName(),
                timer.agent(),
                timer.trigger());
    }

    private static TimerRow timer(Row row) {
        return new TimerRow(
                row.text("tenant"),
                Task.Kind.ofStored(row.text("kind")),
                row.text("agent"),
                row.text("trigger_key"),
                row.text("spec"),
                row.time("due_at"),
                row.optionalText("task_id").orElse(null));
    }
}
