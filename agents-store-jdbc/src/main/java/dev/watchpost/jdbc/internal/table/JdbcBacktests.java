package dev.watchpost.jdbc.internal.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.backtest.internal.BacktestTable;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record JdbcBacktests(Sql sql) implements BacktestTable {
    @Override
    public void insert(String tenant, String id, JsonNode summary, List<Line> lines) {
        int added = sql.update(
                "INSERT INTO wp_backtests (tenant, id, summary) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                tenant,
                id,
                summary);
        if (added == 1) {
            sql.updateEach(
                    "INSERT INTO wp_backtest_lines (tenant, backtest_id, side, subject, content) VALUES (?, ?, ?, ?, ?)",
                    lines,
                    line -> List.of(tenant, id, line.side(), line.subject(), line.content()));
        }
    }

    @Override
    public Optional<JsonNode> summary(String tenant, String id) {
        return sql.first(
                "SELECT summary FROM wp_backtests WHERE tenant = ? AND id = ?", row -> row.json("summary"), tenant, id);
    }

    @Override
    public Page<JsonNode> summaries(String tenant, Query query) {
        return sql.page("wp_backtests", tenant, query, Map.of(), row -> row.json("summary"));
    }

    @Override
    public List<Line> lines(String tenant, String id) {
        return sql.list(
                "SELECT * FROM wp_backtest_lines WHERE tenant = ? AND backtest_id = ? ORDER BY seq",
                row -> new Line(row.text("side"), row.text("subject"), row.json("content")),
                tenant,
                id);
    }

    @Override
    public boolean delete(String tenant, String id) {
        sql.update("DELETE FROM wp_backtest_lines WHERE tenant = ? AND backtest_id = ?", tenant, id);
        return sql.update("DELETE FROM wp_backtests WHERE tenant = ? AND id = ?", tenant, id) == 1;
    }
}
