package dev.watchpost.dispatch.event;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.run.RunSource;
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
        TriggerEvents events = new TriggerEvents(run.input);
        Set<String> added = new HashSet<>();
        for (Firing firing : firings) {
            run.triggers = Stream.concat(
                            run.triggers.stream(), Stream.of(firing.trigger().key()))
                    .distinct()
                    .toList();
            // Two triggers of one agent may match the same event.
            if (added.add(firing.event().id())) {
                boolean joins = !events.isEmpty();
                events.add(firing.envelope());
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
        events.trim();
        // A run that is due stays due: a later event must not hold back one that has waited enough.
        if (collecting.isEmpty() || wasDue.isAfter(now)) {
            run.dueAt = due(run, firings, now);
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
