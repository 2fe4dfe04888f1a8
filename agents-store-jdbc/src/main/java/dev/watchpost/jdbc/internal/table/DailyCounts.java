package dev.watchpost.jdbc.internal.table;

import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.operations.internal.OperationsTable;
import java.time.Instant;
import java.util.List;

/** Counts runs and alerts by the quarter of an hour, and keeps the counts of those that retention takes. */
record DailyCounts(Sql sql) {
    /** Stored, as the unit of a bucket's number. */
    private static final long WIDTH = OperationsTable.BUCKET.toMillis();

    private static final String OF_RUNS = "finished_at / " + WIDTH
            + " AS bucket, count(*) AS runs, count(*) FILTER (WHERE status = 'failed' AND reason <> 'rejected') AS failed,"
            + " 0 AS alerts FROM wp_runs WHERE finished_at IS NOT NULL AND NOT expired AND ";
    private static final String OF_ALERTS = "created_at / " + WIDTH
            + " AS bucket, 0, 0, count(*) FILTER (WHERE state = 'sent' AND kind = 'alert') FROM wp_alerts WHERE ";

    List<OperationsTable.Bucket> since(String tenant, Instant since) {
        return sql.list(
                "SELECT " + OF_RUNS + "tenant = ? AND finished_at >= ? GROUP BY 1"
                        + " UNION ALL SELECT " + OF_ALERTS + "tenant = ? AND created_at >= ? GROUP BY 1"
                        + " UNION ALL SELECT bucket, runs, failed, alerts FROM wp_past_counts WHERE tenant = ? AND bucket >= ?",
                row -> new OperationsTable.Bucket(
                        Instant.ofEpochMilli(row.number("bucket") * WIDTH),
                        row.number("runs"),
                        row.number("failed"),
                        row.number("alerts")),
                tenant,
                since,
                tenant,
                since,
                tenant,
                since.toEpochMilli() / WIDTH);
    }

    /** Before these runs are marked as expired. */
    void keepRuns(String tenant, List<String> ids) {
        keep(OF_RUNS + "tenant || '' = ?", tenant, ids);
    }

    /** Before these alerts are deleted. */
    void keepAlerts(String tenant, List<String> ids) {
        keep(OF_ALERTS + "tenant = ?", tenant, ids);
    }

    private void keep(String counts, String tenant, List<String> ids) {
        sql.update(
                "INSERT INTO wp_past_counts AS kept (tenant, bucket, runs, failed, alerts) SELECT tenant, " + counts
                        + " AND id {in list} GROUP BY 1, 2 ON CONFLICT (tenant, bucket) DO UPDATE SET runs = kept.runs + excluded.runs,"
                        + " failed = kept.failed + excluded.failed, alerts = kept.alerts + excluded.alerts",
                tenant,
                ids);
    }
}
