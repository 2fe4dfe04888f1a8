package dev.watchpost.dispatch.event;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trigger.EventTrigger;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Turns firings into runs. An event joins the run of its series that has not started yet, or else makes that run; so
 * however many events come, a series has at most one run at work and one collecting, and none of them is lost.
 */
record EventCollector(InstantSource clock, RunQueue queue) {
    private static final int MAX_EARLIER_EVENTS = 9;
    private static final int MAX_EARLIER_CHARS = 64_000;

    /** Gives the trail entries that say which run each firing went to. */
    List<TrailRow> enqueue(Tx tx, List<Firing> firings) {
        // Sorted, so that transactions take their series' locks in the same order.
        Map<String, List<Firing>> bySeries = new TreeMap<>();
        for (Firing firing : firings) {
            String series =
                    requireNonNullElse(firing.series(), "  " + firing.event().id());
            bySeries.computeIfAbsent(firing.target().slug() + " " + series, unused -> new ArrayList<>())
                    .add(firing);
        }
        List<TrailRow> trail = new ArrayList<>();
        bySeries.values().forEach(together -> trail.addAll(collect(tx, together)));
        return trail;
    }

    private List<TrailRow> collect(Tx tx, List<Firing> firings) {
        Firing first = firings.get(0);
        String tenant = first.event().tenant();
        String series = first.series();
        Instant now = clock.instant();
        Optional<RunRow> collecting = Optional.empty();
        if (series != null) {
            tx.lockBeforeNextStatement("lane", tenant, first.target().slug(), series);
            collecting = tx.table(RunTable.class)
                    .lockUnstarted(tenant, first.target().slug(), series, RunSource.EVENT);
        }
        RunRow run =
                collecting.orElseGet(() -> RunRow.of(tenant, first.target(), RunSource.EVENT, first.subject(), now));
        run.series = series;
        Instant wasDue = run.dueAt;
        List<TrailRow> trail = new ArrayList<>();
        Set<String> added = new HashSet<>();
        for (Firing firing : firings) {
            run.triggers = Stream.concat(
                            run.triggers.stream(), Stream.of(firing.trigger().key()))
                    .distinct()
                    .toList();
            // Two triggers of one agent may match the same event.
            if (added.add(firing.event().id())) {
                boolean joins = run.input.has("trigger_event");
                add(run, firing);
                trail.add(
                        joins
                                ? firing.entry(
                                        now,
                                        TrailEntry.Outcome.DEBOUNCED,
                                        "joined run " + run.id + ", which had not started",
                                        run.id)
                                : firing.entry(
                                        now,
                                        TrailEntry.Outcome.QUEUED,
                                        "trigger " + firing.trigger().key() + " queued run " + run.id,
                                        run.id));
            }
        }
        trimEarlier(run);
        // A run that is due stays due: a later event must not hold back one that has waited enough.
        if (collecting.isEmpty() || wasDue.isAfter(now)) {
            run.dueAt = firings.stream()
                    .map(firing -> due(run, firing.trigger(), now))
                    .min(Comparator.naturalOrder())
                    .orElseThrow();
        }
        if (collecting.isEmpty()) {
            queue.enqueue(tx, run);
        } else {
            tx.table(RunTable.class).saveInput(run);
            // A task that comes early sets itself again; one that would come late must be replaced.
            if (run.dueAt.isBefore(wasDue) && run.gate == null) {
                queue.resume(tx, run, run.dueAt);
            }
        }
        return trail;
    }

    private static void add(RunRow run, Firing firing) {
        ObjectNode input = (ObjectNode) run.input;
        JsonNode previous = input.replace("trigger_event", firing.envelope());
        if (previous != null) {
            input.put("event_count", input.path("event_count").asInt(1) + 1);
            input.withArrayProperty("earlier_events").add(previous);
        }
    }

    private static Instant due(RunRow run, EventTrigger trigger, Instant now) {
        return Timekeeper.earlier(now.plus(trigger.debounce()), run.createdAt.plus(trigger.maxWait()));
    }

    /** Keeps the newest of the earlier events; {@code event_count} still tells of the rest. */
    private static void trimEarlier(RunRow run) {
        if (run.input.get("earlier_events") instanceof ArrayNode earlier) {
            while (earlier.size() > MAX_EARLIER_EVENTS || earlier.toString().length() > MAX_EARLIER_CHARS) {
                earlier.remove(0);
            }
        }
    }
}
