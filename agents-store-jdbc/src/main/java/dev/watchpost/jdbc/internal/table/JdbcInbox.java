package dev.watchpost.jdbc.internal.table;

import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.run.internal.queue.InboxTable;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.StepRow;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

record JdbcInbox(Sql sql) implements InboxTable {
    private static final String INBOX = " FROM wp_runs WHERE tenant = ? AND agent = ? AND task_id = ''";
    private static final String THESE = " WHERE tenant || '' = ? AND id {in list}";

    @Override
    public Glance glance(String tenant, String agent, Collection<String> series) {
        return sql.first(
                        """
                SELECT (SELECT count(*) FROM wp_runs WHERE tenant = ? AND agent = ? AND lane {in list} AND finished_at IS NULL) AS runs,
                    (SELECT due_at FROM wp_timers WHERE tenant = ? AND kind = 'inbox' AND agent = ? AND trigger_key = '' AND task_id IS NOT NULL) AS due_at""",
                        row -> new Glance(
                                row.number("runs") > 0,
                                row.optionalTime("due_at").orElse(null)),
                        tenant,
                        agent,
                        series,
                        tenant,
                        agent)
                .orElseThrow();
    }

    @Override
    public List<Entry> due(String tenant, String agent, Instant now, int limit, int maxInputChars) {
        return sql.list(
                """
                SELECT id, subject, created_at, triggers, CASE WHEN length(input) <= ? AND subject IS NOT NULL AND retry_of IS NULL
                    AND (SELECT count(*) FROM wp_runs s WHERE s.tenant = r.tenant AND s.agent = r.agent AND s.lane = r.lane AND s.finished_at IS NULL) = 1
                    AND (SELECT count(*) FROM wp_owed o WHERE o.tenant = r.tenant AND o.agent = r.agent AND o.series = r.lane) = 0
                THEN input END AS input
                FROM (SELECT *""" + INBOX + " AND due_at <= ? ORDER BY due_at, seq LIMIT ?) r ORDER BY due_at, seq",
                row -> new Entry(
                        row.text("id"),
                        row.optionalText("subject").orElse(null),
                        row.time("created_at"),
                        row.text("triggers"),
                        row.optionalText("input").orElse(null)),
                maxInputChars,
                tenant,
                agent,
                now,
                limit);
    }

    @Override
    public Optional<Instant> nextDue(String tenant, String agent) {
        return sql.first(
                "SELECT due_at" + INBOX + " ORDER BY due_at LIMIT 1", row -> row.time("due_at"), tenant, agent);
    }

    @Override
    public void moveToGate(String tenant, Collection<String> ids) {
        sql.later("UPDATE wp_runs SET gate = 'capacity', task_id = NULL" + THESE, tenant, ids);
    }

    @Override
    public void finish(Collection<String> ids, RunRow sample, StepRow step) {
        sql.later(
                "UPDATE wp_runs SET version = ?, status = ?, reason = ?, detail = ?, started_at = ?, finished_at = ?, epoch = 2, task_id = NULL"
                        + THESE,
                sample.version,
                sample.status,
                sample.reason,
                sample.detail,
                sample.startedAt,
                sample.finishedAt,
                sample.tenant,
                ids);
        sql.later(
                """
                INSERT INTO wp_steps (tenant, run_id, number, step_key, kind, name, input, output, error, input_tokens,
                    cache_write_tokens, cache_read_tokens, output_tokens, started_at, finished_at)
                SELECT ?, value, ?, ?, ?, ?, ?, ?, FALSE, 0, 0, 0, 0, ?, ? FROM {list as value}""",
                sample.tenant,
                step.number(),
                step.key(),
                step.kind(),
                step.name(),
                step.input(),
                step.output(),
                step.startedAt(),
                step.finishedAt(),
                ids);
    }
}
