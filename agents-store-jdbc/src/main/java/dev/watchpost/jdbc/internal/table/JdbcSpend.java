package dev.watchpost.jdbc.internal.table;

import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.model.Usage;
import dev.watchpost.spend.DailySpend;
import dev.watchpost.spend.internal.DailySpendRow;
import dev.watchpost.spend.internal.Money;
import dev.watchpost.spend.internal.Payer;
import dev.watchpost.spend.internal.Reservation;
import dev.watchpost.spend.internal.SpendTable;
import dev.watchpost.spend.internal.UsageRow;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;

record JdbcSpend(Sql sql) implements SpendTable {
    @Override
    public void reserve(Reservation held) {
        Payer payer = held.payer();
        sql.update(
                """
                INSERT INTO wp_reservations (tenant, id, run_id, agent, workflow, workflow_run_id, model, provider, started_at, day, priced, cost)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                payer.tenant(),
                held.id(),
                payer.runId(),
                payer.agent(),
                payer.workflow(),
                payer.workflowRunId(),
                held.model(),
                held.provider(),
                held.startedAt(),
                held.day().toEpochDay(),
                held.priced(),
                held.nanos());
        sql.update(
                "UPDATE wp_runs SET open_calls = open_calls + 1 WHERE tenant = ? AND id = ?",
                payer.tenant(),
                payer.runId());
    }

    @Override
    public List<Reservation> reservations(String tenant) {
        return sql.list(
                "SELECT * FROM wp_reservations WHERE tenant = ?",
                row -> new Reservation(
                        row.text("id"),
                        payer(row),
                        row.text("model"),
                        row.text("provider"),
                        row.time("started_at"),
                        day(row),
                        row.flag("priced"),
                        row.number("cost")),
                tenant);
    }

    @Override
    public void settle(UsageRow record) {
        Payer payer = record.payer();
        Usage usage = record.usage();
        long day = record.day().toEpochDay();
        sql.update("DELETE FROM wp_reservations WHERE tenant = ? AND id = ?", payer.tenant(), record.id());
        sql.update(
                """
                INSERT INTO wp_usage (tenant, id, run_id, agent, workflow, workflow_run_id, model, provider, started_at, day, month, priced, cost,
                    estimated, input_tokens, cache_write_tokens, cache_read_tokens, output_tokens)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                payer.tenant(),
                record.id(),
                payer.runId(),
                payer.agent(),
                payer.workflow(),
                payer.workflowRunId(),
                record.model(),
                record.provider(),
                record.startedAt(),
                day,
                number(YearMonth.from(record.day())),
                record.priced(),
                record.nanos(),
                record.estimated(),
                usage.input(),
                usage.cacheWrite(),
                usage.cacheRead(),
                usage.output());
        sql.update(
                "UPDATE wp_runs SET open_calls = open_calls - 1, cost = cost + ? WHERE tenant = ? AND id = ?",
                record.nanos(),
                payer.tenant(),
                payer.runId());
        sql.update(
                """
                INSERT INTO wp_daily_spend AS d (tenant, day, agent, workflow, calls, cost, estimated_cost,
                    input_tokens, cache_write_tokens, cache_read_tokens, output_tokens)
                VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (tenant, day, agent, workflow) DO UPDATE SET calls = d.calls + 1, cost = d.cost + excluded.cost,
                    estimated_cost = d.estimated_cost + excluded.estimated_cost, input_tokens = d.input_tokens + excluded.input_tokens,
                    cache_write_tokens = d.cache_write_tokens + excluded.cache_write_tokens,
                    cache_read_tokens = d.cache_read_tokens + excluded.cache_read_tokens, output_tokens = d.output_tokens + excluded.output_tokens""",
                payer.tenant(),
                day,
                payer.agent(),
                payer.workflow(),
                record.nanos(),
                record.estimated() ? record.nanos() : 0L,
                usage.input(),
                usage.cacheWrite(),
                usage.cacheRead(),
                usage.output());
    }

    @Override
    public void addToRun(String tenant, String runId, long nanos) {
        sql.update("UPDATE wp_runs SET cost = cost + ? WHERE tenant = ? AND id = ?", nanos, tenant, runId);
    }

    @Override
    public long spentByRun(String tenant, String runId) {
        return sql.number("""
                SELECT sum(cost) FROM (SELECT cost FROM wp_usage WHERE tenant = ? AND run_id = ?
                    UNION ALL SELECT cost FROM wp_usage WHERE tenant = ? AND workflow_run_id = ? AND workflow_run_id <> '') calls""", tenant, runId, tenant, runId);
    }

    @Override
    public long spent(String tenant, String owner, LocalDate first, LocalDate last) {
        return sql.number(
                "SELECT sum(cost) FROM wp_daily_spend WHERE tenant = ? AND day BETWEEN ? AND ? AND ? IN ('', agent, workflow)",
                tenant,
                first.toEpochDay(),
                last.toEpochDay(),
                owner);
    }

    @Override
    public boolean firstNotice(String tenant, String key) {
        return sql.update(
                        "INSERT INTO wp_budget_notices (tenant, notice) VALUES (?, ?) ON CONFLICT DO NOTHING",
                        tenant,
                        key)
                == 1;
    }

    @Override
    public List<DailySpend> byDay(String tenant, LocalDate first, LocalDate last) {
        return sql.list(
                """
                SELECT day, agent, sum(calls) AS calls, sum(cost) AS cost, sum(estimated_cost) AS estimated_cost,
                    sum(input_tokens) AS input_tokens, sum(cache_write_tokens) AS cache_write_tokens,
                    sum(cache_read_tokens) AS cache_read_tokens, sum(output_tokens) AS output_tokens
                FROM wp_daily_spend WHERE tenant = ? AND day BETWEEN ? AND ? GROUP BY day, agent ORDER BY day, agent""",
                row -> new DailySpendRow(
                        day(row),
                        row.text("agent"),
                        row.number("calls"),
                        row.usage(),
                        Money.ofNanos(row.number("cost")),
                        Money.ofNanos(row.number("estimated_cost"))),
                tenant,
                first.toEpochDay(),
                last.toEpochDay());
    }

    @Override
    public Page<UsageRow> records(String tenant, YearMonth month, Query query) {
        return sql.page(
                "(SELECT * FROM wp_usage WHERE month = " + number(month) + ") of_month",
                tenant,
                query,
                Map.of("agent", "agent", "run", "run_id"),
                row -> new UsageRow(
                        row.text("id"),
                        payer(row),
                        row.text("model"),
                        row.text("provider"),
                        row.time("started_at"),
                        day(row),
                        row.usage(),
                        row.flag("priced"),
                        row.number("cost"),
                        row.flag("estimated")));
    }

    private static Payer payer(Row row) {
        return new Payer(
                row.text("tenant"),
                row.text("run_id"),
                row.text("agent"),
                row.text("workflow"),
                row.text("workflow_run_id"));
    }

    private static LocalDate day(Row row) {
        return LocalDate.ofEpochDay(row.number("day"));
    }

    static long number(YearMonth month) {
        return month.getYear() * 100L + month.getMonthValue();
    }
}
