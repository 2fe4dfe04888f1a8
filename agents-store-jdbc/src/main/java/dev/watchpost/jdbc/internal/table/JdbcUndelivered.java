package dev.watchpost.jdbc.internal.table;

import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.alert.internal.outbox.UndeliveredTable;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record JdbcUndelivered(Sql sql) implements UndeliveredTable {
    private static final String NO_REPORT = "intent_key NOT IN ('" + RUN_REPORT + "', '" + SUMMARY + "')";

    static final String COUNTED = " FROM wp_alerts WHERE undelivered AND " + NO_REPORT;

    /** Spelled so that SQLite keeps to the small index of undelivered messages. */
    private static final Map<String, String> FILTERS =
            Map.of("agent", "agent || ''", "subject", "subject", "run", "run_id", "state", "state || ''");

    private static final String UNMARK = "UPDATE wp_alerts SET undelivered = FALSE WHERE tenant = ? AND undelivered";
    private static final String TRIED = " WHERE tenant = ? AND channel = ? AND undelivered AND due_at IS NOT NULL";

    @Override
    public boolean mark(String tenant, String id) {
        String update = "UPDATE wp_alerts SET undelivered = TRUE WHERE tenant = ? AND id = ? AND NOT undelivered";
        return sql.update(update, tenant, id) == 1;
    }

    @Override
    public boolean unmark(String tenant, String id) {
        return sql.update(UNMARK + " AND id = ?", tenant, id) == 1;
    }

    @Override
    public void supersede(TagKey key, String exceptAlert, String channel) {
        sql.update(
                UNMARK + " AND subject = ? AND tag = ? AND coalesce(origin, id) <> ? AND state || '' = 'rejected'"
                        + " AND (origin IS NULL OR channel = ?)",
                key.tenant(),
                key.subject(),
                key.tag(),
                exceptAlert,
                channel);
    }

    @Override
    public void unmarkLostReports(String tenant) {
        sql.update(UNMARK + " AND due_at IS NULL AND intent_key IN (?, ?)", tenant, RUN_REPORT, SUMMARY);
    }

    @Override
    public boolean any(String tenant) {
        return sql.exists("SELECT 1 FROM wp_alerts WHERE tenant = ? AND undelivered LIMIT 1", tenant);
    }

    @Override
    public Page<AlertRow> list(String tenant, Query query) {
        return sql.page("(SELECT *" + COUNTED + ") marked", tenant, query, FILTERS, JdbcAlerts::alert);
    }

    @Override
    public List<String> ids(String tenant, DeliveryState state) {
        return sql.list(
                "SELECT id" + COUNTED + " AND tenant = ? AND state = ? ORDER BY seq",
                row -> row.text("id"),
                tenant,
                state);
    }

    @Override
    public long count(String tenant, String channel, Instant now) {
        return sql.number(
                "SELECT (SELECT count(*)" + COUNTED + " AND tenant = ?) + count(*) FROM wp_alerts WHERE tenant = ?"
                        + " AND channel = ? AND due_at IS NOT NULL AND NOT undelivered AND state || '' <> 'sent'"
                        + " AND not_before <= ? AND " + NO_REPORT,
                tenant,
                tenant,
                channel,
                now);
    }

    @Override
    public long stillTried(String tenant, String channel) {
        return sql.number("SELECT count(*) FROM wp_alerts" + TRIED, tenant, channel);
    }

    @Override
    public boolean tryNow(String tenant, String channel) {
        String waiting = " AND state || '' IN ('parked', 'needs_operator')";
        return sql.update("UPDATE wp_alerts SET due_at = created_at" + TRIED + waiting, tenant, channel) > 0;
    }

    @Override
    public Optional<AlertRow> latestSummary(String tenant) {
        return sql.first(
                "SELECT * FROM wp_alerts WHERE tenant = ? AND intent_key = '" + SUMMARY + "' ORDER BY seq DESC LIMIT 1",
                JdbcAlerts::alert,
                tenant);
    }

    @Override
    public void reword(OutboxMessage message) {
        sql.update(
                "UPDATE wp_alerts SET content = ? WHERE tenant = ? AND id = ?",
                JdbcAlerts.content(message.notification()),
                message.tenant(),
                message.id());
    }
}
