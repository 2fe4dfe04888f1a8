package dev.watchpost.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.dispatch.HousekeepingTable;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Step;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

record JdbcHousekeeping(Sql sql) implements HousekeepingTable {
    static final String QUEUED =
            " FROM wp_runs WHERE finished_at IS NULL AND NOT working AND (task_id IS NOT NULL OR gate IS NOT NULL)";

    private static final List<String> SUBJECT_FIELDS = List.of("subject", "conversationId");

    /** One statement, so that work which is passing from one table to another is seen in one of them. */
    @Override
    public Backlog backlog(Instant now) {
        return sql.first(
                        "SELECT * FROM (SELECT count(*) AS queued, min(due_at) AS run_due" + QUEUED + ") r, " + """
                        (SELECT count(*) AS running FROM wp_runs WHERE working) w,
                        (SELECT count(*) AS messages, min(due_at) AS message_due FROM wp_alerts
                            WHERE due_at IS NOT NULL AND (not_before = created_at OR not_before <= ?)) a,
                        (SELECT count(*) AS events, min(received_at) AS event_due FROM wp_events WHERE revision = 0) e""",
                        row -> new Backlog(
                                row.number("queued"),
                                row.number("running"),
                                row.number("messages"),
                                row.number("events"),
                                Stream.of("run_due", "message_due", "event_due")
                                        .flatMap(column -> row.optionalTime(column).stream())
                                        .filter(due -> !due.isAfter(now))
                                        .min(Comparator.naturalOrder())
                                        .orElse(null)),
                        now)
                .orElseThrow();
    }

    @Override
    public boolean expire(String tenant, Instant cutoff, int batch) {
        // Events arrive in the order of their sequence, so the old ones are the first, and need no index of their own.
        int events = sql.update("""
                DELETE FROM wp_events WHERE tenant = ? AND received_at < ? AND revision <> 0
                AND seq IN (SELECT seq FROM wp_events WHERE tenant = ? ORDER BY seq LIMIT ?)""", tenant, cutoff, tenant, batch);
        int entries = sql.update(
                "DELETE FROM wp_trail WHERE seq IN (SELECT seq FROM wp_trail WHERE tenant = ? AND written_at < ? LIMIT ?) AND tenant = ? AND written_at < ?",
                tenant,
                cutoff,
                batch,
                tenant,
                cutoff);
        int cooldowns = sql.update("""
                DELETE FROM wp_cooldowns WHERE tenant = ? AND ends_at < ?
                AND subject IN (SELECT subject FROM wp_cooldowns WHERE tenant = ? AND ends_at < ? LIMIT ?)""", tenant, cutoff, tenant, cutoff, batch);
        sql.update("DELETE FROM wp_request_counts WHERE tenant = ? AND hour < ?", tenant, cutoff);
        List<String> runs = sql.list(
                "SELECT id FROM wp_runs WHERE tenant = ? AND finished_at IS NOT NULL AND NOT expired AND finished_at < ? LIMIT ?",
                row -> row.text("id"),
                tenant,
                cutoff,
                batch);
        dropTranscripts(tenant, runs);
        return IntStream.of(events, entries, cooldowns, runs.size()).anyMatch(removed -> removed >= batch);
    }

    @Override
    public List<String> runsThatSaw(String tenant, String subject) {
        Set<String> runs = new LinkedHashSet<>(
                sql.list("""
                SELECT id FROM wp_runs WHERE tenant = ? AND id IN (
                    SELECT id FROM wp_runs WHERE tenant = ? AND subject = ?
                    UNION SELECT run_id FROM wp_trail WHERE tenant = ? AND subject = ?
                    UNION SELECT run_id FROM wp_alerts WHERE tenant = ? AND subject = ?)""", row -> row.text("id"), tenant, tenant, subject, tenant, subject, tenant, subject));
        runs.addAll(runsThatAsked(tenant, subject));
        // A workflow hands what one step made to the others, and publishes it under its own run.
        List<String> workflows = sql.list(
                "SELECT parent_id FROM wp_runs WHERE tenant = ? AND parent_id IS NOT NULL AND id {in list}",
                row -> row.text("parent_id"),
                tenant,
                List.copyOf(runs));
        runs.addAll(workflows);
        runs.addAll(sql.list(
                "SELECT id FROM wp_runs WHERE tenant = ? AND parent_id {in list}",
                row -> row.text("id"),
                tenant,
                workflows));
        return List.copyOf(runs);
    }

    /** A scan that stops for approval has no trail or alert yet: only its findings and its call name their subjects. */
    private List<String> runsThatAsked(String tenant, String subject) {
        List<Optional<String>> byFinding = sql.list(
                """
                SELECT run_id, output FROM wp_steps WHERE tenant = ? AND kind = ?
                AND run_id IN (SELECT run_id FROM wp_approvals WHERE tenant = ? AND subject IS NULL)""",
                row -> Optional.of(row.text("run_id"))
                        .filter(id ->
                                row.json("output").path("rows").valueStream().anyMatch(found -> names(found, subject))),
                tenant,
                Step.Kind.WATCH,
                tenant);
        List<Optional<String>> byCall = sql.list(
                "SELECT run_id, proposal FROM wp_approvals WHERE tenant = ? AND kind = ?",
                row -> Optional.of(row.text("run_id")).filter(id -> names(row.json("proposal"), subject)),
                tenant,
                Approval.Kind.TOOL_CALL);
        return Stream.concat(byFinding.stream(), byCall.stream())
                .flatMap(Optional::stream)
                .toList();
    }

    private static boolean names(JsonNode object, String subject) {
        return SUBJECT_FIELDS.stream().filter(object::has).anyMatch(field -> {
            try {
                return Subjects.of(object.get(field)).equals(subject);
            } catch (InvalidInputException notAnId) {
                return false;
            }
        });
    }

    @Override
    public void eraseSubject(String tenant, String subject, List<String> runIds) {
        dropTranscripts(tenant, runIds);
        sql.update("DELETE FROM wp_artifacts WHERE tenant = ? AND run_id {in list}", tenant, runIds);
        sql.update("DELETE FROM wp_approvals WHERE tenant = ? AND run_id {in list}", tenant, runIds);
        sql.update("UPDATE wp_runs SET output = '', detail = '' WHERE tenant = ? AND id {in list}", tenant, runIds);
        sql.update("DELETE FROM wp_alerts WHERE tenant = ? AND subject IS NULL AND run_id {in list}", tenant, runIds);
        sql.update(
                "DELETE FROM wp_events WHERE tenant = ? AND id IN (SELECT event_id FROM wp_trail WHERE tenant = ? AND subject = ?)",
                tenant,
                tenant,
                subject);
        Schema.tablesWith("subject")
                .forEach(table ->
                        sql.update("DELETE FROM " + table + " WHERE tenant = ? AND subject = ?", tenant, subject));
    }

    @Override
    public void eraseTenant(String tenant) {
        Schema.tablesWith("tenant").forEach(table -> sql.update("DELETE FROM " + table + " WHERE tenant = ?", tenant));
    }

    private void dropTranscripts(String tenant, List<String> runIds) {
        sql.update("DELETE FROM wp_turns WHERE tenant = ? AND run_id {in list}", tenant, runIds);
        sql.update("DELETE FROM wp_steps WHERE tenant = ? AND run_id {in list}", tenant, runIds);
        sql.update("UPDATE wp_runs SET input = '{}', expired = TRUE WHERE tenant = ? AND id {in list}", tenant, runIds);
    }
}
