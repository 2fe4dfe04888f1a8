package dev.watchpost.jdbc.internal.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.watchpost.feedback.Rating;
import dev.watchpost.feedback.internal.FeedbackRow;
import dev.watchpost.feedback.internal.FeedbackRow.StoredVote;
import dev.watchpost.feedback.internal.FeedbackTable;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

record JdbcFeedback(Sql sql) implements FeedbackTable {
    private static final String ALL = "SELECT * FROM wp_feedback WHERE tenant = ?";

    @Override
    public void save(FeedbackRow row) {
        sql.update(
                """
                INSERT INTO wp_feedback (tenant, id, agent, version, tag, subject, title, run_id, raised_at, rating, votes)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (tenant, id) DO UPDATE SET rating = excluded.rating, votes = excluded.votes""",
                row.tenant(),
                row.id(),
                row.agent(),
                row.version(),
                row.tag(),
                row.subject(),
                row.title(),
                row.runId(),
                row.at(),
                row.rating(),
                votes(row));
    }

    @Override
    public void delete(FeedbackRow row) {
        sql.update("DELETE FROM wp_feedback WHERE tenant = ? AND id = ?", row.tenant(), row.id());
        row.runId()
                .filter(run -> !sql.exists(ALL + " AND run_id = ?", row.tenant(), run))
                .ifPresent(run -> deleteCases(row.tenant(), List.of(run)));
    }

    @Override
    public Optional<FeedbackRow> find(String tenant, String id) {
        return sql.first(ALL + " AND id = ?", JdbcFeedback::feedback, tenant, id);
    }

    @Override
    public List<FeedbackRow> ofSubject(String tenant, String subject) {
        return sql.list(ALL + " AND subject = ?", JdbcFeedback::feedback, tenant, subject);
    }

    @Override
    public Page<FeedbackRow> list(String tenant, Query query) {
        return sql.page(
                "wp_feedback",
                tenant,
                query,
                Map.of("agent", "agent", "subject", "subject", "run", "run_id", "state", "rating"),
                JdbcFeedback::feedback);
    }

    @Override
    public List<Tally> tallies(String tenant, Instant from, Instant until) {
        return talliesWhere("tenant = ? AND raised_at >= ? AND raised_at < ?", tenant, from, until);
    }

    @Override
    public List<Tally> talliesOfVersion(String tenant, String agent, int version) {
        return talliesWhere("tenant = ? AND agent = ? AND version = ?", tenant, agent, version);
    }

    @Override
    public List<Tally> talliesOfAllTenants(Instant from) {
        return talliesWhere("raised_at >= ?", from);
    }

    @Override
    public List<Effort> efforts(String tenant, Instant from, Instant until) {
        List<Effort> efforts = new ArrayList<>(sql.list(
                """
                SELECT a.agent, coalesce(r.version, 0) AS version, count(*) AS alerts
                FROM (SELECT DISTINCT tenant, agent, run_id, subject, tag FROM wp_alerts
                  WHERE tenant = ? AND created_at >= ? AND created_at < ? AND kind = 'alert'
                    AND state NOT IN ('rejected', 'duplicate')) a
                LEFT JOIN wp_runs r ON r.tenant = a.tenant AND r.id = a.run_id GROUP BY a.agent, r.version""",
                row -> new Effort(row.text("agent"), row.integer("version"), row.number("alerts"), 0, true),
                tenant,
                from,
                until));
        // The months only let the index narrow it, so they are wide enough for any billing zone.
        efforts.addAll(sql.list(
                """
                SELECT u.agent, coalesce(r.version, 0) AS version, u.priced, sum(u.cost) AS cost
                FROM wp_usage u LEFT JOIN wp_runs r ON r.tenant = u.tenant AND r.id = u.run_id
                WHERE u.tenant = ? AND u.month BETWEEN ? AND ? AND u.started_at >= ? AND u.started_at < ?
                GROUP BY u.agent, r.version, u.priced""",
                row -> new Effort(row.text("agent"), row.integer("version"), 0, row.number("cost"), row.flag("priced")),
                tenant,
                JdbcSpend.number(YearMonth.from(from.atOffset(ZoneOffset.MIN))),
                JdbcSpend.number(YearMonth.from(until.atOffset(ZoneOffset.MAX))),
                from,
                until));
        return efforts;
    }

    @Override
    public boolean noteAlarm(String tenant, String agent, int version) {
        String insert =
                "INSERT INTO wp_precision_alarms (tenant, agent, version) VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
        return sql.update(insert, tenant, agent, version) == 1;
    }

    @Override
    public Optional<JsonNode> findCase(String tenant, String runId) {
        return sql.first(
                "SELECT frozen FROM wp_feedback_cases WHERE tenant = ? AND run_id = ?",
                row -> row.json("frozen"),
                tenant,
                runId);
    }

    @Override
    public void saveCase(String tenant, String agent, String runId, JsonNode frozen, Collection<String> subjects) {
        sql.update(
                "INSERT INTO wp_feedback_cases (tenant, run_id, agent, frozen) VALUES (?, ?, ?, ?)",
                tenant,
                runId,
                agent,
                frozen);
        sql.updateEach(
                "INSERT INTO wp_case_subjects (tenant, run_id, subject) VALUES (?, ?, ?)",
                subjects,
                subject -> List.of(tenant, runId, subject));
    }

    @Override
    public void trimCases(String tenant, String agent, int kept) {
        List<String> newestFirst = sql.list(
                "SELECT run_id FROM wp_feedback_cases WHERE tenant = ? AND agent = ? ORDER BY seq DESC",
                row -> row.text("run_id"),
                tenant,
                agent);
        if (newestFirst.size() > kept) {
            deleteCases(tenant, newestFirst.subList(kept, newestFirst.size()));
        }
    }

    /** Removes the cases of these runs, and any that holds the subject; the trail that would name its run may be gone. */
    void eraseCases(String tenant, String subject, List<String> runIds) {
        deleteCases(tenant, runIds);
        deleteCases(
                tenant,
                sql.list(
                        "SELECT run_id FROM wp_case_subjects WHERE tenant = ? AND subject = ?",
                        row -> row.text("run_id"),
                        tenant,
                        subject));
    }

    private void deleteCases(String tenant, List<String> runIds) {
        sql.update("DELETE FROM wp_feedback_cases WHERE tenant = ? AND run_id {in list}", tenant, runIds);
        sql.update("DELETE FROM wp_case_subjects WHERE tenant = ? AND run_id {in list}", tenant, runIds);
    }

    private List<Tally> talliesWhere(String condition, Object... arguments) {
        return sql.list(
                "SELECT agent, version, tag, rating, count(*) AS alerts FROM wp_feedback WHERE " + condition
                        + " GROUP BY agent, version, tag, rating",
                row -> new Tally(
                        row.text("agent"),
                        row.integer("version"),
                        row.text("tag"),
                        row.constant("rating", Rating.class),
                        row.number("alerts")),
                arguments);
    }

    private static JsonNode votes(FeedbackRow row) {
        ArrayNode votes = Json.array();
        for (StoredVote vote : row.stored()) {
            votes.addObject()
                    .put("person", vote.person())
                    .put("rating", Text.name(vote.rating()))
                    .put("reason", vote.reason())
                    .put("at", vote.at().toEpochMilli())
                    .set("presses", Json.tree(vote.presses()));
        }
        return votes;
    }

    private static StoredVote vote(JsonNode json) {
        return new StoredVote(
                json.path("person").asText(),
                Rating.valueOf(json.path("rating").asText().toUpperCase(Locale.ROOT)),
                json.path("reason").asText(),
                Instant.ofEpochMilli(json.path("at").asLong()),
                Json.strings(json.path("presses")));
    }

    private static FeedbackRow feedback(Row row) {
        return new FeedbackRow(
                row.text("tenant"),
                row.text("id"),
                row.text("agent"),
                row.integer("version"),
                row.text("tag"),
                row.text("subject"),
                row.text("title"),
                row.optionalText("run_id"),
                row.time("raised_at"),
                row.json("votes").valueStream().map(JdbcFeedback::vote).toList());
    }
}
