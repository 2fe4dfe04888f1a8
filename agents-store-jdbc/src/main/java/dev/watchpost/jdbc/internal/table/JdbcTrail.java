package dev.watchpost.jdbc.internal.table;

import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

record JdbcTrail(Sql sql) implements TrailTable {
    private static final String ALL = "SELECT * FROM wp_trail WHERE tenant = ?";

    @Override
    public void add(String tenant, List<TrailRow> entries) {
        sql.insertEach(
                "INSERT INTO wp_trail (tenant, written_at, outcome, detail, agent, event_id, run_id, subject, tag)",
                "(?, ?, ?, ?, ?, ?, ?, ?, ?)",
                entries,
                entry -> Sql.values(
                        tenant,
                        entry.time(),
                        entry.outcome(),
                        entry.detail(),
                        entry.agent(),
                        entry.eventId(),
                        entry.runId(),
                        entry.subject(),
                        entry.tag()));
    }

    @Override
    public List<TrailRow> ofSubject(String tenant, String subject, int limit) {
        return newest("subject", tenant, subject, limit);
    }

    @Override
    public List<TrailRow> ofAgent(String tenant, String agent, int limit) {
        return newest("agent", tenant, agent, limit);
    }

    @Override
    public List<TrailRow> ofEvent(String tenant, String eventId) {
        return sql.list(ALL + " AND event_id = ? ORDER BY seq + 0", JdbcTrail::entry, tenant, eventId);
    }

    @Override
    public List<TrailRow> ofRun(String tenant, String runId) {
        return sql.list(ALL + " AND run_id = ? AND event_id IS NULL ORDER BY seq + 0", JdbcTrail::entry, tenant, runId);
    }

    @Override
    public void countRequest(String tenant, String endpoint, TrailEntry.Outcome outcome, String reason, Instant now) {
        sql.update("""
                INSERT INTO wp_request_counts AS counts (tenant, hour, endpoint, outcome, requests, last_reason, last_at)
                VALUES (?, ?, ?, ?, 1, ?, ?) ON CONFLICT (tenant, hour, endpoint, outcome) DO UPDATE
                SET requests = counts.requests + 1, last_reason = excluded.last_reason, last_at = excluded.last_at""", tenant, now.truncatedTo(ChronoUnit.HOURS), endpoint, outcome, reason, now);
    }

    @Override
    public List<TrailRow> countedRequests(String tenant, int limit) {
        return sql.list(
                "SELECT * FROM (SELECT * FROM wp_request_counts WHERE tenant = ? ORDER BY hour DESC LIMIT ?) newest ORDER BY last_at",
                row -> TrailRow.of(
                        row.time("last_at"),
                        row.constant("outcome", TrailEntry.Outcome.class),
                        "endpoint " + row.text("endpoint") + ", " + row.number("requests")
                                + " in that hour; the latest: " + row.text("last_reason")),
                tenant,
                limit);
    }

    private List<TrailRow> newest(String column, String tenant, String value, int limit) {
        return sql.list(
                "SELECT * FROM (" + ALL + " AND " + column + " = ? ORDER BY seq DESC LIMIT ?) newest ORDER BY seq",
                JdbcTrail::entry,
                tenant,
                value,
                limit);
    }

    private static TrailRow entry(Row row) {
        return new TrailRow(
                row.time("written_at"),
                row.constant("outcome", TrailEntry.Outcome.class),
                row.text("detail"),
                row.optionalText("agent"),
                row.optionalText("event_id"),
                row.optionalText("run_id"),
                row.optionalText("subject"),
                row.optionalText("tag"));
    }
}
