package dev.watchpost.jdbc.internal.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.Button;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Severity;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.ChannelRow;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.net.URI;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

record JdbcAlerts(Sql sql) implements AlertTable {
    private static final Map<String, String> FILTERS =
            Map.of("agent", "agent", "subject", "subject", "run", "run_id", "state", "state");

    private static final String RAISED =
            " FROM wp_alerts WHERE tenant = ? AND agent = ? AND created_at > ? AND shadow = ?"
                    + " AND origin IS NULL AND kind IN ('alert', 'message')";
    private static final String ALL = "SELECT * FROM wp_alerts WHERE tenant = ?";
    private static final String UNDECIDED = " WHERE tenant = ? AND id = ? AND verdict IS NULL";

    @Override
    public boolean insert(AlertRow alert) {
        OutboxMessage outgoing = alert.message();
        Notification message = outgoing.notification();
        return sql.update(
                        """
                INSERT INTO wp_alerts (tenant, id, run_id, intent_key, agent, kind, channel, subject, tag, content, shadow,
                    created_at, version, state, reason, updated_at, due_at, not_before, threaded, thread, origin)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
                        outgoing.tenant(),
                        outgoing.id(),
                        outgoing.runId(),
                        outgoing.key(),
                        outgoing.agent(),
                        message.kind(),
                        message.channel(),
                        message.subject(),
                        message.tag(),
                        content(message),
                        outgoing.shadow(),
                        outgoing.createdAt(),
                        alert.version(),
                        alert.state(),
                        alert.reason(),
                        alert.updatedAt(),
                        alert.dueAt(),
                        outgoing.notBefore(),
                        outgoing.threaded(),
                        message.thread(),
                        outgoing.origin())
                == 1;
    }

    @Override
    public boolean replace(AlertRow next) {
        return sql.update(
                        """
                UPDATE wp_alerts SET version = ?, state = ?, reason = ?, message_id = ?, updated_at = ?, due_at = ?, send_by = ?,
                    not_before = ?, thread = ?
                WHERE tenant = ? AND id = ? AND version = ?""",
                        next.version(),
                        next.state(),
                        next.reason(),
                        next.messageId(),
                        next.updatedAt(),
                        next.dueAt(),
                        next.sendBy(),
                        next.message().notBefore(),
                        next.notification().thread(),
                        next.message().tenant(),
                        next.id(),
                        next.version() - 1)
                == 1;
    }

    @Override
    public Optional<AlertRow> find(String tenant, String id) {
        return sql.first(ALL + " AND id = ?", JdbcAlerts::alert, tenant, id);
    }

    @Override
    public Optional<AlertRow> findByKey(String tenant, String runId, String key) {
        return sql.first(ALL + " AND run_id = ? AND intent_key = ?", JdbcAlerts::alert, tenant, runId, key);
    }

    @Override
    public List<AlertRow> ofRun(String tenant, String runId) {
        return sql.list(ALL + " AND run_id = ? ORDER BY seq + 0", JdbcAlerts::alert, tenant, runId);
    }

    @Override
    public List<AlertRow> ofRuns(String tenant, List<String> runIds) {
        return sql.list(ALL + " AND run_id {in list} ORDER BY seq + 0", JdbcAlerts::alert, tenant, runIds);
    }

    @Override
    public Set<DeliveryState> statesOfRun(String tenant, String runId) {
        return Set.copyOf(sql.list(
                "SELECT state FROM wp_alerts WHERE tenant = ? AND run_id = ? AND kind IN ('alert', 'message')",
                row -> row.constant("state", DeliveryState.class),
                tenant,
                runId));
    }

    @Override
    public Page<AlertRow> list(String tenant, Query query) {
        return sql.page("wp_alerts", tenant, query, FILTERS, JdbcAlerts::alert);
    }

    @Override
    public List<AlertRow> pendingOn(String tenant, Collection<String> subjects) {
        return sql.list(
                ALL
                        + " AND subject {in list} AND subject IS NOT NULL AND state || '' IN ('pending', 'parked') AND NOT ended",
                JdbcAlerts::alert,
                tenant,
                subjects);
    }

    @Override
    public List<AlertRow> raisedAfter(String tenant, Collection<String> subjects, Instant time) {
        return sql.list(
                ALL + " AND subject {in list} AND subject IS NOT NULL AND created_at + 0 > ?",
                JdbcAlerts::alert,
                tenant,
                subjects,
                time);
    }

    @Override
    public List<AlertRow> pendingFor(String tenant, String reason) {
        return sql.list(ALL + " AND state = 'pending' AND reason = ? ORDER BY seq", JdbcAlerts::alert, tenant, reason);
    }

    @Override
    public List<AlertRow> ofAlert(String tenant, String subject, String alertId) {
        return sql.list(
                ALL + " AND subject = ? AND coalesce(origin, id) = ? ORDER BY seq",
                JdbcAlerts::alert,
                tenant,
                subject,
                alertId);
    }

    @Override
    public List<AlertRow> unresolvedOn(String tenant, String subject) {
        return sql.list(
                ALL + " AND subject = ? AND kind = 'alert' AND verdict IS NULL ORDER BY seq",
                JdbcAlerts::alert,
                tenant,
                subject);
    }

    @Override
    public boolean assign(String tenant, String id, String assignee, Instant now) {
        String update =
                "UPDATE wp_alerts SET assignee = ?, revised_at = ?" + UNDECIDED + " AND coalesce(assignee, '') <> ?";
        return sql.update(update, assignee, now, tenant, id, assignee) == 1;
    }

    @Override
    public boolean showRatings(String tenant, String id, String ratings, Instant now) {
        String update =
                "UPDATE wp_alerts SET ratings = ?, revised_at = ? WHERE tenant = ? AND id = ? AND coalesce(ratings, '') <> ?";
        return sql.update(update, ratings, now, tenant, id, ratings) == 1;
    }

    @Override
    public boolean conclude(String tenant, String id, String verdict, @Nullable String by, Instant now) {
        String update = "UPDATE wp_alerts SET verdict = ?, verdict_by = ?, revised_at = ?" + UNDECIDED;
        return sql.update(update, verdict, by, now, tenant, id) == 1;
    }

    @Override
    public Optional<AlertRow> next(String tenant, String channel) {
        return sql.first(
                ALL + " AND channel = ? AND due_at IS NOT NULL AND NOT with_host ORDER BY due_at, seq LIMIT 1",
                JdbcAlerts::alert,
                tenant,
                channel);
    }

    @Override
    public Optional<AlertRow> nextInTurn(String tenant, String channel, Instant now) {
        String due = ALL + " AND channel = ? AND due_at <= ? AND NOT with_host";
        String first = " ORDER BY agent, due_at, seq LIMIT 1";
        String later = " AND agent > (SELECT last_turn FROM wp_channels WHERE tenant = ? AND name = ?)";
        return sql.first(due + later + first, JdbcAlerts::alert, tenant, channel, now, tenant, channel)
                .or(() -> sql.first(due + first, JdbcAlerts::alert, tenant, channel, now));
    }

    @Override
    public List<Instant> raisedAfter(String tenant, String agent, boolean shadow, Instant after, int limit) {
        return sql.list(
                "SELECT created_at" + RAISED + " ORDER BY created_at DESC LIMIT ?",
                row -> row.time("created_at"),
                tenant,
                agent,
                after,
                shadow,
                limit);
    }

    @Override
    public long countRaisedAfter(String tenant, String agent, Instant after, long atMost) {
        return sql.number(
                "SELECT count(*) FROM (SELECT 1" + RAISED + " ORDER BY created_at DESC LIMIT ?) counted",
                tenant,
                agent,
                after,
                false,
                atMost);
    }

    @Override
    public void noteTurn(String tenant, String channel, String agent) {
        sql.later(
                "UPDATE wp_channels SET last_turn = ? WHERE tenant = ? AND name = ? AND last_turn <> ?",
                agent,
                tenant,
                channel,
                agent);
    }

    @Override
    public boolean leaveWithHost(String tenant, String id) {
        return sql.update(
                        "UPDATE wp_alerts SET with_host = TRUE WHERE tenant = ? AND id = ? AND NOT with_host",
                        tenant,
                        id)
                == 1;
    }

    @Override
    public Optional<ChannelRow> channel(String tenant, String name) {
        return sql.first(
                "SELECT * FROM wp_channels WHERE tenant = ? AND name = ?",
                row -> new ChannelRow(
                        tenant,
                        name,
                        row.time("quiet_until"),
                        row.optionalText("task_id").orElse(null),
                        row.optionalTime("wake_at").orElse(null)),
                tenant,
                name);
    }

    @Override
    public void save(ChannelRow channel) {
        sql.update("""
                INSERT INTO wp_channels (tenant, name, quiet_until, task_id, wake_at) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (tenant, name) DO UPDATE
                SET quiet_until = excluded.quiet_until, task_id = excluded.task_id, wake_at = excluded.wake_at""", channel.tenant(), channel.name(), channel.quietUntil(), channel.taskId(), channel.wakeAt());
    }

    /** The parts of a message that no query looks at. */
    static JsonNode content(Notification message) {
        ObjectNode content = Json.object().put("title", message.title()).put("body", message.body());
        message.link().ifPresent(link -> content.put("link", link.toString()));

        content.set("details", Json.tree(message.details()));
        if (message.severity() != Severity.WARNING) {
            content.put("severity", Text.name(message.severity()));
        }
        content.set(
                "buttons", Json.tree(message.buttons().stream().map(Text::name).toList()));
        if (message.asksForRating()) {
            content.put("feedback", true);
        }
        return content;
    }

    static AlertRow alert(Row row) {
        JsonNode content = row.json("content");
        Optional<String> verdict = row.optionalText("verdict");
        Map<String, String> details = new LinkedHashMap<>(Row.texts(content.path("details")));
        row.optionalText("ratings")
                .filter(ratings -> !ratings.isEmpty())
                .ifPresent(ratings -> details.put("Rated", ratings));
        Notification message = Notification.builder(
                        row.constant("kind", Notification.Kind.class),
                        row.text("id"),
                        row.text("tenant"),
                        row.text("channel"))
                .subject(row.optionalText("subject").orElse(null))
                .tag(row.optionalText("tag").orElse(null))
                .title(content.path("title").asText())
                .body(content.path("body").asText())
                .severity(Severity.valueOf(
                        content.path("severity").asText("warning").toUpperCase(Locale.ROOT)))
                .changedAt(row.optionalTime("revised_at").orElse(row.time("created_at")))
                .link(content.has("link") ? URI.create(content.path("link").asText()) : null)
                .thread(row.optionalText("thread").orElse(null))
                .assignee(row.optionalText("assignee").orElse(null))
                .verdict(verdict.orElse(null), row.optionalText("verdict_by").orElse(null))
                .details(details)
                .asksForRating(content.path("feedback").asBoolean())
                .buttons(
                        verdict.isPresent()
                                ? List.of()
                                : content.path("buttons")
                                        .valueStream()
                                        .map(button ->
                                                Button.valueOf(button.asText().toUpperCase(Locale.ROOT)))
                                        .toList())
                .build();
        OutboxMessage outgoing = new OutboxMessage(
                message,
                row.text("agent"),
                row.optionalText("run_id").orElse(null),
                row.text("intent_key"),
                row.flag("shadow"),
                row.time("created_at"),
                row.time("not_before"),
                row.flag("threaded"),
                row.optionalText("origin").orElse(null));
        return new AlertRow(
                outgoing,
                row.integer("version"),
                row.constant("state", DeliveryState.class),
                row.text("reason"),
                row.optionalText("message_id"),
                row.time("updated_at"),
                row.optionalTime("due_at").orElse(null),
                row.optionalTime("send_by").orElse(null),
                row.optionalTime("revised_at").orElse(null));
    }
}
