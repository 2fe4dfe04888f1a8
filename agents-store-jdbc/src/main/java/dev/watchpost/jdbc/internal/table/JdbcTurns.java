package dev.watchpost.jdbc.internal.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.conversation.internal.TurnTable;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.queue.RunRow;
import java.util.List;
import java.util.Optional;

record JdbcTurns(Sql sql) implements TurnTable {
    @Override
    public void insert(RunRow run, String messageId) {
        sql.update(
                "INSERT INTO wp_turns (tenant, agent, subject, message_id, run_id) VALUES (?, ?, ?, ?, ?)",
                run.tenant,
                run.agent,
                run.subject,
                messageId,
                run.id);
    }

    @Override
    public Optional<String> runOf(String tenant, String agent, String subject, String messageId) {
        return sql.first(
                "SELECT run_id FROM wp_turns WHERE tenant = ? AND subject = ? AND agent = ? AND message_id = ?",
                row -> row.text("run_id"),
                tenant,
                subject,
                agent,
                messageId);
    }

    @Override
    public void saveExchanges(RunRow run, String answeredBy, JsonNode exchanges) {
        sql.update(
                "UPDATE wp_turns SET answered_by = ?, exchanges = ? WHERE tenant = ? AND run_id = ?",
                answeredBy,
                exchanges,
                run.tenant,
                run.id);
    }

    @Override
    public List<Past> before(RunRow run, int limit) {
        return sql.list(
                """
                SELECT r.input, r.reason, r.output, t.answered_by, t.exchanges
                FROM wp_turns t JOIN wp_runs r ON r.tenant = t.tenant AND r.id = t.run_id
                WHERE t.tenant = ? AND t.subject = ? AND t.agent = ? AND r.finished_at IS NOT NULL
                AND t.seq < (SELECT seq FROM wp_turns WHERE tenant = ? AND run_id = ?)
                ORDER BY t.seq DESC LIMIT ?""",
                row -> new Past(
                        row.json("input"),
                        row.constant("reason", RunReason.class),
                        row.text("output"),
                        row.text("answered_by"),
                        row.json("exchanges")),
                run.tenant,
                run.subject,
                run.agent,
                run.tenant,
                run.id,
                limit);
    }
}
