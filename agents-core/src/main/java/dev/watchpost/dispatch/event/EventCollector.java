package dev.watchpost.dispatch.event;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.queue.Inbox;
import dev.watchpost.run.internal.queue.InboxTable;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.TriggerEvents;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trigger.EventTrigger;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns firings into runs. An event joins the run of its series that has not started yet, or else makes that run; so
 * however many events come, a series has at most one run at work and one collecting, and none of them is lost.
 */
record EventCollector(InstantSource clock, RunQueue queue) {

    /** Gives the trail entries that say which run each firing went to. */
    List<TrailRow> enqueue(Tx tx, List<Firing> firings) {
        // Sorted, so that transactions take their inboxes' locks in the same order.
        Map<String, List<Firing>> byAgent = firings.stream()
                .collect(Collectors.groupingBy(firing -> firing.target().slug(), TreeMap::new, Collectors.toList()));
        List<TrailRow> trail = new ArrayList<>();
        byAgent.forEach((agent, ofAgent) -> collect(tx, agent, ofAgent, trail));
        return trail;
    }

    private void collect(Tx tx, String agent, List<Firing> firings, List<TrailRow> trail) {
        String tenant = firings.get(0).event().tenant();
        Instant now = clock.instant();
        Map<String, List<Firing>> bySeries = firings.stream()
                .collect(Collectors.groupingBy(
                        firing -> requireNonNullElse(
                                firing.series(), "  " + firing.event().id()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Inbox.lock(tx, tenant, agent);
        Map<String, RunRow> collecting = new HashMap<>();
        InboxTable.Glance inbox = tx.table(InboxTable.class).glance(tenant, agent, bySeries.keySet());
        if (inbox.anyUnfinished()) {
            tx.table(RunTable.class)
                    .lockCollecting(tenant, agent, bySeries.keySet())
                    .forEach(run -> collecting.put(requireNonNull(run.series), run));
        }

        List<RunRow> made = new ArrayList<>();
        bySeries.forEach((series, together) -> {
            RunRow run = collecting.get(series);
            if (run == null) {
                Firing first = together.get(0);
                run = RunRow.of(tenant, first.target(), RunSource.EVENT, first.subject(), now);
                run.series = first.series();
                add(run, together, now, trail);
                run.dueAt = due(run, together, now);
                made.add(run);
            } else {
                add(run, together, now, trail);
                saveJoined(tx, run, together, now);
            }
        });
        Inbox.add(tx, made, inbox.wakesAt());
    }

    private void saveJoined(Tx tx, RunRow run, List<Firing> firings, Instant now) {
        Instant wasDue = run.dueAt;
        // A run that is due stays due: a later event must not hold back one that has waited enough.
        if (wasDue.isAfter(now)) {
            run.dueAt = due(run, firings, now);
        }
        tx.table(RunTable.class).saveInput(run);
        // A task that comes early sets itself again; one that would come late must be replaced.
        if (run.dueAt.isBefore(wasDue) && RunRow.IN_INBOX.equals(run.taskId)) {
            Inbox.wakeBy(tx, run);
        } else if (run.dueAt.isBefore(wasDue) && run.gate == null) {
            queue.resume(tx, run, run.dueAt);
        }
    }

    private static void add(RunRow run, List<Firing> firings, Instant now, List<TrailRow> trail) {
        run.triggers = Stream.concat(
                        run.triggers.stream(),
                        firings.stream().map(firing -> firing.trigger().key()))
                .distinct()
                .toList();
        TriggerEvents events = new TriggerEvents(run.input);
        Set<String> added = new HashSet<>();
        for (Firing firing : firings) {
            // Two triggers of one agent may match the same event.
            if (added.add(firing.event().id())) {
                trail.add(
                        events.isEmpty()
                                ? firing.entry(
                                        now,
                                        TrailEntry.Outcome.QUEUED,
                                        "trigger " + firing.trigger().key() + " queued run " + run.id,
                                        run.id)
                                : firing.entry(
                                        now,
                                        TrailEntry.Outcome.DEBOUNCED,
                                        "joined run " + run.id + ", which had not started",
                                        run.id));
                events.add(firing.envelope());
            }
        }
        events.trim();
    }

    /** The latest events set the debounce, and every trigger that has fired for the run holds it to its longest wait. */
    private static Instant due(RunRow run, List<Firing> latest, Instant now) {
        Stream<Instant> quietEnough =
                latest.stream().map(firing -> now.plus(firing.trigger().debounce()));
        Stream<Instant> waitedEnough = latest.get(0).target().triggers().stream()
                .filter(trigger -> trigger instanceof EventTrigger && run.triggers.contains(trigger.key()))
                .map(trigger -> run.createdAt.plus(((EventTrigger) trigger).maxWait()));
        return Stream.concat(quietEnough, waitedEnough)
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }
}
