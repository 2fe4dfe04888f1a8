package dev.watchpost.jdbc.internal.table;

import dev.watchpost.crew.CrewHealth;
import dev.watchpost.crew.internal.CrewTable;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

record JdbcCrew(Sql sql) implements CrewTable {
    private static final String IN_PERIOD = " FROM wp_run_marks WHERE tenant = ? AND marked_at >= ? AND marked_at < ?";

    @Override
    public void save(Mark mark) {
        sql.update("""
                INSERT INTO wp_run_marks (tenant, run_id, subject, kind, name, amount, author, marked_at)
                SELECT tenant, id, subject, ?, ?, ?, ?, ? FROM wp_runs WHERE tenant = ? AND id = ?
                ON CONFLICT (tenant, run_id, kind, name) DO UPDATE SET amount = excluded.amount""", mark.kind(), mark.name(), mark.value(), mark.author(), mark.at(), mark.tenant(), mark.runId());
    }

    @Override
    public Optional<Instant> firstRunAt(String tenant) {
        return sql.first(
                "SELECT created_at FROM wp_runs WHERE tenant = ? ORDER BY seq LIMIT 1",
                row -> row.time("created_at"),
                tenant);
    }

    @Override
    public List<Work> work(String tenant, Instant from, Instant until) {
        String marked =
                "EXISTS (SELECT 1 FROM wp_run_marks m WHERE m.tenant = r.tenant AND m.run_id = r.id AND m.kind = ?)";
        return sql.list(
                """
                SELECT kind, agent, version, source, status, edited, taken_over, reassigned, rounds, count(*) AS runs FROM (
                    SELECT kind, agent, version, source, status, %1$s AS edited, %1$s AS taken_over, %1$s AS reassigned,
                        (SELECT max(round) FROM wp_workflow_steps s WHERE s.tenant = r.tenant AND s.workflow_run_id = r.id) AS rounds
                    FROM wp_runs r WHERE tenant = ? AND finished_at >= ? AND finished_at < ?
                        AND parent_id IS NULL AND source <> 'chat' AND reason <> 'nothing_new') ended
                GROUP BY kind, agent, version, source, status, edited, taken_over, reassigned, rounds""".formatted(marked),
                row -> new Work(
                        row.text("kind"),
                        row.text("agent"),
                        row.integer("version"),
                        row.constant("source", RunSource.class),
                        row.constant("status", RunStatus.class),
                        row.flag("edited"),
                        row.flag("taken_over"),
                        row.flag("reassigned"),
                        row.integer("rounds"),
                        row.number("runs")),
                Kind.EDITED,
                Kind.TAKEN_OVER,
                Kind.REASSIGNED,
                tenant,
                from,
                until);
    }

    @Override
    public long count(String tenant, Set<Kind> kinds, Instant from, Instant until) {
        return sql.number("SELECT count(*)" + IN_PERIOD + " AND kind {in list}", tenant, from, until, kinds);
    }

    @Override
    public List<CrewHealth.Outcome> outcomes(String tenant, Instant from, Instant until) {
        return sql.list(
                "SELECT name, count(*) AS marks, avg(amount) AS mean" + IN_PERIOD
                        + " AND kind = 'outcome' GROUP BY name ORDER BY name",
                row -> new OutcomeTotals(row.text("name"), row.number("marks"), row.fraction("mean")),
                tenant,
                from,
                until);
    }
}
