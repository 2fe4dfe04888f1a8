package dev.watchpost.jdbc.internal.table;

import dev.watchpost.dispatch.health.BacklogTable;
import dev.watchpost.dispatch.health.OwedCounts;
import dev.watchpost.jdbc.internal.sql.Sql;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

record JdbcBacklog(Sql sql) implements BacklogTable {
    static final String QUEUED =
            " FROM wp_runs WHERE finished_at IS NULL AND NOT working AND (task_id IS NOT NULL OR gate IS NOT NULL)";

    /** One statement, so that work which is passing from one table to another is seen in one of them. */
    @Override
    public Backlog backlog(Instant now) {
        List<String> openBreakers = sql.list(
                "SELECT tenant, dependency" + JdbcBreakers.HOLDING_UP + " ORDER BY tenant, dependency",
                row -> row.text("tenant") + ": " + row.text("dependency"));
        return sql.first(
                        "SELECT * FROM (SELECT count(*) AS queued, min(due_at) AS run_due" + QUEUED
                                + ") r, (SELECT count(*) AS undelivered" + JdbcUndelivered.COUNTED + ") u, " + """
                        (SELECT count(*) AS running FROM wp_runs WHERE working) w,
                        (SELECT count(CASE WHEN state NOT IN ('parked', 'needs_operator') OR due_at <= ? THEN 1 END) AS messages,
                            min(not_before) AS message_due FROM wp_alerts
                            WHERE due_at IS NOT NULL AND (not_before = created_at OR not_before <= ?)) a,
                        (SELECT count(*) AS debts, count(CASE WHEN state = 'parked' THEN 1 END) AS parked,
                            count(CASE WHEN due_at <= ? THEN 1 END) AS retries, min(due_at) AS retry_due FROM wp_owed) o,
                        (SELECT count(*) AS events, min(received_at) AS event_due FROM wp_events WHERE revision = 0) e""",
                        row -> new Backlog(
                                row.number("queued"),
                                row.number("running"),
                                row.number("messages"),
                                row.number("undelivered"),
                                row.number("events") + row.number("retries"),
                                Stream.of("run_due", "message_due", "event_due", "retry_due")
                                        .flatMap(column -> row.optionalTime(column).stream())
                                        .filter(due -> !due.isAfter(now))
                                        .min(Comparator.naturalOrder())
                                        .orElse(null),
                                new OwedCounts(
                                        row.number("debts") - row.number("parked"),
                                        row.number("parked"),
                                        openBreakers)),
                        now,
                        now,
                        now)
                .orElseThrow();
    }

    @Override
    public void tryWriting() {
        sql.update(
                "INSERT INTO wp_health AS h (id, beat) VALUES (1, 0) ON CONFLICT (id) DO UPDATE SET beat = 1 - h.beat");
    }
}
