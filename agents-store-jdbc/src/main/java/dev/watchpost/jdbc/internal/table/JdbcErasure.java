package dev.watchpost.jdbc.internal.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.dispatch.retention.ErasureCounts;
import dev.watchpost.dispatch.retention.ErasureTable;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Step;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

record JdbcErasure(Sql sql) implements ErasureTable {
    private static final List<String> SUBJECT_FIELDS = List.of("subject", "conversationId");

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

    /** The ended runs that were shown the subject as similar to a row. They are about other subjects, so they keep their results. */
    private List<String> runsThatRanked(String tenant, String subject) {
        return sql
                .list(
                        """
                        SELECT run_id, output FROM wp_steps s WHERE tenant = ? AND kind = ? AND output LIKE '%"similar":[%'
                          AND EXISTS (SELECT 1 FROM wp_runs r WHERE r.tenant = s.tenant AND r.id = s.run_id AND r.finished_at IS NOT NULL)""",
                        row -> Optional.of(row.text("run_id"))
                                .filter(id -> row.json("output").findValues("similar").stream()
                                        .flatMap(JsonNode::valueStream)
                                        .anyMatch(candidate -> names(candidate, subject))),
                        tenant,
                        Step.Kind.WATCH)
                .stream()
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
    public void eraseSubject(String tenant, String subject, List<String> runIds, ErasureCounts counts) {
        List<String> holders = Stream.concat(runIds.stream(), runsThatRanked(tenant, subject).stream())
                .toList();
        counts.deleted(
                "steps",
                sql.number("SELECT count(*) FROM wp_steps WHERE tenant = ? AND run_id {in list}", tenant, holders));
        counts.deleted(
                "turns",
                sql.number("SELECT count(*) FROM wp_turns WHERE tenant = ? AND run_id {in list}", tenant, holders));
        new JdbcRetention(sql).dropTranscripts(tenant, holders);
        new JdbcFeedback(sql).eraseCases(tenant, subject, holders);
        delete(counts, "wp_artifacts", "run_id {in list}", tenant, runIds);
        delete(counts, "wp_approvals", "run_id {in list}", tenant, runIds);
        delete(counts, "wp_alerts", "subject IS NULL AND run_id {in list}", tenant, runIds);
        // Its input is the event that named the subject.
        delete(counts, "wp_owed", "subject IS NULL AND source = 'event' AND run_id {in list}", tenant, runIds);
        delete(
                counts,
                "wp_events",
                "id IN (SELECT event_id FROM wp_trail WHERE tenant = ? AND subject = ?)",
                tenant,
                tenant,
                subject);
        ErasedTables.BY_SUBJECT.forEach(table -> delete(counts, table, "subject = ?", tenant, subject));
        counts.redacted(
                "runs",
                sql.update(
                        "UPDATE wp_runs SET output = '', detail = '' WHERE tenant = ? AND id {in list}",
                        tenant,
                        runIds));
    }

    private void delete(ErasureCounts counts, String table, String condition, Object... tenantAndArguments) {
        counts.deleted(
                kind(table),
                sql.update("DELETE FROM " + table + " WHERE tenant = ? AND " + condition, tenantAndArguments));
    }

    /** What a receipt calls a table's rows. */
    static String kind(String table) {
        return table.equals("wp_claims") ? "tags" : table.substring("wp_".length());
    }

    @Override
    public void eraseTenant(String tenant) {
        sql.allowLongStatements();
        ErasedTables.BY_TENANT.forEach(table -> sql.update("DELETE FROM " + table + " WHERE tenant = ?", tenant));
    }
}
