package dev.watchpost.jdbc.internal.table;

import dev.watchpost.dispatch.retention.RetentionTable;
import dev.watchpost.jdbc.internal.sql.Sql;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

record JdbcRetention(Sql sql) implements RetentionTable {
    /** The next attempt at owed work needs to know what the earlier ones did. */
    static final String NOT_OWED =
            " AND NOT EXISTS (SELECT 1 FROM wp_owed o WHERE o.tenant = r.tenant AND o.id = coalesce(r.work_id, r.id))";

    @Override
    public boolean expire(String tenant, Instant cutoff, int batch) {
        // Events arrive in the order of their sequence, so the old ones are the first, and need no index of their own.
        int events = sql.update("""
                DELETE FROM wp_events WHERE tenant = ? AND received_at < ? AND revision <> 0
                AND seq IN (SELECT seq FROM wp_events e WHERE tenant = ?
                    AND NOT EXISTS (SELECT 1 FROM wp_owed o WHERE o.tenant = e.tenant AND o.subject = e.subject)
                    AND NOT EXISTS (SELECT 1 FROM wp_owed o WHERE o.tenant = e.tenant AND o.event_id = e.id)
                    ORDER BY seq LIMIT ?)""", tenant, cutoff, tenant, batch);
        int entries =
                sql.deleteSome("wp_trail", "tenant = ? AND written_at < ? ORDER BY written_at", batch, tenant, cutoff);
        int cooldowns =
                sql.deleteSome("wp_cooldowns", "tenant = ? AND ends_at < ? ORDER BY ends_at", batch, tenant, cutoff);
        int episodes = sql.deleteSome(
                "wp_episodes",
                "tenant = ? AND changed_at < ? AND since IS NULL AND rearmed_at IS NULL ORDER BY changed_at",
                batch,
                tenant,
                cutoff);
        int requests =
                sql.deleteSome("wp_request_counts", "tenant = ? AND hour < ? ORDER BY hour", batch, tenant, cutoff);
        int attempts = sql.deleteSome("wp_attempts", """
                tenant = ? AND written_at < ? AND progress <> 'dismissed'
                AND NOT EXISTS (SELECT 1 FROM wp_owed o WHERE o.tenant = t.tenant AND o.id = t.work_id)""", batch, tenant, cutoff);
        List<String> runs = sql.list(
                "SELECT id FROM wp_runs r WHERE tenant = ? AND finished_at IS NOT NULL AND NOT expired AND finished_at < ?"
                        + NOT_OWED + " ORDER BY finished_at LIMIT ?",
                row -> row.text("id"),
                tenant,
                cutoff,
                batch);
        dropTranscripts(tenant, runs);
        return IntStream.of(events, entries, cooldowns, episodes, requests, attempts, runs.size())
                .anyMatch(removed -> removed >= batch);
    }

    void dropTranscripts(String tenant, List<String> runIds) {
        new DailyCounts(sql).keepRuns(tenant, runIds);
        sql.update("DELETE FROM wp_turns WHERE tenant = ? AND run_id {in list}", tenant, runIds);
        sql.update("DELETE FROM wp_steps WHERE tenant = ? AND run_id {in list}", tenant, runIds);
        sql.update(
                "UPDATE wp_runs SET input = '{}', expired = TRUE WHERE tenant || '' = ? AND id {in list}",
                tenant,
                runIds);
    }
}
