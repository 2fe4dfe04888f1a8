package dev.watchpost.tools.internal.poll;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Text;
import dev.watchpost.tools.internal.sql.AllowedView;
import dev.watchpost.tools.internal.sql.Dialect;
import dev.watchpost.tools.internal.sql.QueryRunner;
import dev.watchpost.tools.internal.sql.Sandbox;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.TriggerKind;
import dev.watchpost.trigger.TriggerRequest;
import dev.watchpost.trigger.TriggerResult;
import dev.watchpost.watch.WatchRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The {@code poll} trigger: an event for each row of a view that is new or changed, found by a column that rises.
 *
 * <p>A row is stamped before its transaction commits, so it can appear behind rows that were stamped later. Each pass
 * therefore reads from a floor that trails the newest stamp by {@code late}, and skips the rows that it has seen. The
 * floor is a stamp that the database itself gave that long ago, so the column's type and zone, and the database's
 * clock, do not matter.
 */
public record PollTrigger(QueryRunner runner, Dialect dialect, Duration timeLimit) implements TriggerKind {
    private static final int PAGE = 500;
    private static final int MAX_TEXT = 1_000;

    @Override
    public void check(JsonNode settings) {
        PollQuery query = PollQuery.of(settings, dialect);
        runner.check(query.newestFirst());
        List<String> columns = runner.columns(AllowedView.parse(query.view(), dialect)).stream()
                .map(Sandbox.Column::name)
                .toList();
        // A view with no columns is one that a migration has yet to make.
        for (String column : List.of(query.key(), query.column(), query.tenant())) {
            if (!column.isEmpty()
                    && !columns.isEmpty()
                    && columns.stream().noneMatch(column.replaceAll("[\"`]", "")::equalsIgnoreCase)) {
                throw new InvalidInputException(
                        query.view(), "has no column '" + column + "'; " + Spelling.advice(column, columns));
            }
        }
    }

    @Override
    public TriggerResult ask(TriggerRequest request) {
        PollQuery query = PollQuery.of(request.settings(), dialect);
        return request.cursor()
                .map(cursor -> follow(request, query, PollCursor.parse(cursor)))
                .orElseGet(() -> begin(request, query));
    }

    /** What is there already is the past, but the newest of it stays above the floor for what is yet to commit. */
    private TriggerResult begin(TriggerRequest request, PollQuery query) {
        PollCursor cursor = PollCursor.empty();
        List<PollQuery.Row> newest = new ArrayList<>();
        read(request, query, query.newestFirst(), row -> {
            if (newest.size() >= PAGE && !row.isAhead(request.now(), query.late())) {
                cursor.startAbove(row.stamp());
                return false;
            }
            newest.add(row);
            cursor.see(row.hash());
            return true;
        });
        newest.stream()
                .filter(row -> !row.isAhead(request.now(), query.late()))
                .findFirst()
                .ifPresent(row -> cursor.reach(row.stamp()));
        cursor.endPass(request.now(), query.late());
        return TriggerResult.of(List.of(), cursor.write());
    }

    private TriggerResult follow(TriggerRequest request, PollQuery query, PollCursor cursor) {
        cursor.beginOrResumePass(request.now());
        List<Event> events = new ArrayList<>();
        read(request, query, query.oldestFirst(cursor.floor(), cursor.resumeAfter()), row -> {
            if (!row.isAhead(request.now(), query.late())) {
                cursor.reach(row.stamp());
            }
            if (cursor.see(row.hash())) {
                events.add(event(request, row));
            }
            if (events.size() == PAGE) {
                cursor.pauseAfter(row.stamp(), row.key());
            }
            return events.size() < PAGE;
        });
        if (events.size() == PAGE) {
            return TriggerResult.of(events, cursor.write()).withNext(request.now());
        }
        cursor.endPass(request.now(), query.late());
        return TriggerResult.of(events, cursor.write());
    }

    private void read(TriggerRequest request, PollQuery query, String sql, Predicate<PollQuery.Row> receiver) {
        runner.stream(
                WatchRequest.of(sql, request.tenant(), request.now()), timeLimit, row -> receiver.test(query.row(row)));
    }

    private static Event event(TriggerRequest request, PollQuery.Row row) {
        ObjectNode payload = Json.object();
        row.values().properties().forEach(column -> {
            JsonNode value = column.getValue();
            payload.set(
                    column.getKey(), value.isTextual() ? payload.textNode(Text.cut(value.asText(), MAX_TEXT)) : value);
        });
        Event event = request.event(payload).withId(row.hash());
        try {
            return event.withSubject(row.key());
        } catch (InvalidInputException noSubject) {
            // The event then starts a scan, and the rows behind this one are not held up.
            return event;
        }
    }
}
