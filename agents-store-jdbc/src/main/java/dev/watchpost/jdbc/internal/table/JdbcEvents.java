package dev.watchpost.jdbc.internal.table;

import dev.watchpost.dispatch.event.EventRow;
import dev.watchpost.dispatch.event.EventTable;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.jdbc.internal.sql.Arguments;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

public record JdbcEvents(Sql sql) implements EventTable {
    @Override
    public List<Boolean> insert(List<EventRow> events) {
        List<Boolean> fresh = insertIfAbsent(events);
        for (int i = 0; i < events.size(); i++) {
            if (!fresh.get(i)) {
                EventRow event = events.get(i);
                sql.later(
                        "UPDATE wp_events SET duplicates = duplicates + 1, last_duplicate_at = ? WHERE tenant = ? AND id = ?",
                        event.receivedAt(),
                        event.tenant(),
                        event.id());
            }
        }
        return fresh;
    }

    @Override
    public List<Boolean> insertIfAbsent(List<EventRow> events) {
        Set<String> inserted = sql.insertNew(
                "INSERT INTO wp_events (tenant, id, type, subject, payload, happened_at, received_at, revision)",
                "(?, ?, ?, ?, ?, ?, ?, ?)",
                events,
                event -> Sql.values(
                        event.tenant(),
                        event.id(),
                        event.type(),
                        Arguments.textOrNull(event.subject()),
                        event.payloadText(),
                        event.time(),
                        event.receivedAt(),
                        event.revision()),
                "id");
        // Of events with the same id, only the first is new.
        return events.stream()
                .map(event -> inserted.remove(Text.clean(event.id())))
                .toList();
    }

    @Override
    public boolean markDispatched(EventRow event) {
        return sql.update(
                        "UPDATE wp_events SET revision = ?, subject = ? WHERE tenant = ? AND id = ? AND revision = 0",
                        event.revision(),
                        event.subject(),
                        event.tenant(),
                        event.id())
                == 1;
    }

    @Override
    public Optional<EventRow> find(String tenant, String id) {
        return sql.first("SELECT * FROM wp_events WHERE tenant = ? AND id = ?", JdbcEvents::event, tenant, id);
    }

    @Override
    public Page<EventRow> list(String tenant, Query query) {
        return sql.page("wp_events", tenant, query, Map.of("subject", "subject"), JdbcEvents::event);
    }

    @Override
    public Page<EventRow> received(String tenant, Instant from, Instant to, @Nullable String cursor, int limit) {
        List<Map.Entry<Long, EventRow>> rows = sql.some(
                "wp_events",
                "tenant = ? AND seq > ? AND received_at BETWEEN ? AND ? ORDER BY seq",
                limit,
                row -> Map.entry(row.number("seq"), event(row)),
                tenant,
                cursor == null ? 0 : Long.parseLong(cursor),
                from,
                to);
        String next = rows.isEmpty() ? null : rows.get(rows.size() - 1).getKey().toString();
        return new Page<>(rows.stream().map(Map.Entry::getValue).toList(), next);
    }

    private static EventRow event(Row row) {
        String payload = row.text("payload");
        return new EventRow(
                row.text("tenant"),
                row.text("id"),
                row.text("type"),
                row.optionalText("subject").orElse(null),
                Json.parse(payload),
                payload,
                row.time("happened_at"),
                row.time("received_at"),
                row.number("revision"),
                row.integer("duplicates"),
                row.optionalTime("last_duplicate_at").orElse(null));
    }
}
