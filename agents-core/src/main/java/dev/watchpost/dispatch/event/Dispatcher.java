package dev.watchpost.dispatch.event;

import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.dispatch.alarm.OverdueAlarm;
import dev.watchpost.run.internal.episode.Looks;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.TrailEntry.Outcome;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import dev.watchpost.trigger.EventTrigger;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Stores events and decides what each one starts, in one transaction. Only triggers that match leave a trail entry: why
 * the others did not is worked out when somebody asks.
 */
public final class Dispatcher {
    private final Storage storage;
    private final InstantSource clock;
    private final BiFunction<Tx, String, Roster> rosters;
    private final EventCollector collector;
    private final GroupCommit commits;
    private final OverdueAlarm overdueAlarm;
    private final Predicate<Target> switchedOn;

    /** @param switchedOn whether the host lets events wake a target at all */
    public Dispatcher(
            Storage storage,
            InstantSource clock,
            BiFunction<Tx, String, Roster> rosters,
            RunQueue queue,
            OverdueAlarm overdueAlarm,
            Predicate<Target> switchedOn) {
        this.storage = storage;
        this.clock = clock;
        this.rosters = rosters;
        this.collector = new EventCollector(clock, queue);
        this.commits = new GroupCommit(events -> storage.write(tx -> publish(tx, events)));
        this.overdueAlarm = overdueAlarm;
        this.switchedOn = switchedOn;
    }

    /** Says of each event whether it was new. */
    public List<Boolean> publish(List<EventRow> events) {
        return events.isEmpty() ? List.of() : commits.publish(events);
    }

    /** The same for at least one event, in the caller's transaction. */
    public List<Boolean> publish(Tx tx, List<EventRow> events) {
        return dispatch(tx, events, tx.table(EventTable.class)::insert);
    }

    /** Dispatches an event that a host stored in a transaction of its own. */
    public void handle(Task task) {
        storage.change(tx -> {
            EventTable table = tx.table(EventTable.class);
            table.find(task.tenant(), task.key())
                    .ifPresent(event -> dispatch(tx, List.of(event), one -> List.of(table.markDispatched(one.get(0)))));
            tx.complete(task);
        });
    }

    private List<Boolean> dispatch(Tx tx, List<EventRow> events, Function<List<EventRow>, List<Boolean>> storeIfNew) {
        String tenant = events.get(0).tenant();
        Roster roster = rosters.apply(tx, tenant);
        List<List<String>> subjects =
                events.stream().map(event -> subjectsOf(roster, event)).toList();
        List<Boolean> fresh = storeIfNew.apply(IntStream.range(0, events.size())
                .mapToObj(i -> events.get(i)
                        .dispatched(
                                roster.revision(),
                                subjects.get(i).isEmpty()
                                        ? null
                                        : subjects.get(i).get(0)))
                .toList());
        List<Firing> firings = new ArrayList<>();
        List<TrailRow> trail = new ArrayList<>();
        Set<Roster.Listener> heard = new LinkedHashSet<>();
        for (int i = 0; i < events.size(); i++) {
            EventRow event = events.get(i);
            if (fresh.get(i)) {
                subjects.get(i).stream()
                        .skip(1)
                        .forEach(subject -> trail.add(event.received().about(subject, null)));
                int earlier = firings.size();
                for (Roster.Listener listener : roster.matching(event.type(), event.payload())) {
                    heard.add(listener);
                    Firing firing = Firing.of(listener, event);
                    whyNot(tx, roster, firing).ifPresentOrElse(trail::add, () -> firings.add(firing));
                }
                followEpisodes(tx, roster, event, firings.subList(earlier, firings.size()));
            }
        }
        heard.forEach(listener -> overdueAlarm.heard(tx, tenant, listener.target(), listener.trigger()));
        trail.addAll(collector.enqueue(tx, firings));
        tx.table(TrailTable.class).add(tenant, trail);
        return fresh;
    }

    /** A condition or a cooldown may skip the very event with which a subject leaves a watch query. */
    private void followEpisodes(Tx tx, Roster roster, EventRow event, List<Firing> fired) {
        for (Roster.Listener listener : roster.following(event.type())) {
            Firing skipped = Firing.of(listener, event);
            String subject = skipped.subject();
            if (subject != null
                    && listener.trigger().enabled()
                    && switchedOn.test(listener.target())
                    && !roster.isPaused(listener.target())
                    && fired.stream()
                            .noneMatch(firing -> firing.target()
                                            .slug()
                                            .equals(listener.target().slug())
                                    && subject.equals(firing.subject()))) {
                Instant due = clock.instant().plus(listener.trigger().debounce());
                Looks.afterSkippedEvent(
                        tx,
                        event.tenant(),
                        listener.target(),
                        subject,
                        Timekeeper.later(due, Cooldowns.until(tx, skipped).orElse(due)));
            }
        }
    }

    private static List<String> subjectsOf(Roster roster, EventRow event) {
        return Stream.concat(
                        Stream.ofNullable(event.subject()), roster.subjectsOf(event.type(), event.payload()).stream())
                .distinct()
                .toList();
    }

    private Optional<TrailRow> whyNot(Tx tx, Roster roster, Firing firing) {
        Instant now = clock.instant();
        EventTrigger trigger = firing.trigger();
        if (!switchedOn.test(firing.target())) {
            return Optional.of(
                    firing.entry(now, Outcome.SWITCHED_OFF, "the host has switched such triggers off", null));
        }
        if (!trigger.enabled()) {
            return Optional.of(
                    firing.entry(now, Outcome.SWITCHED_OFF, "trigger " + trigger.key() + " is not enabled", null));
        }
        if (roster.isPaused(firing.target())) {
            return Optional.of(firing.entry(now, Outcome.PAUSED, firing.target().slug() + " is paused", null));
        }
        if (firing.subject() == null && trigger.subjectPath().isPresent()) {
            return Optional.of(firing.entry(
                    now,
                    Outcome.NO_SUBJECT,
                    "the payload has no id at " + trigger.subjectPath().get(),
                    null));
        }
        return Cooldowns.until(tx, firing)
                .filter(until -> until.isAfter(now))
                .map(until -> firing.entry(
                        now, Outcome.COOLDOWN, "trigger " + trigger.key() + " is cooling down until " + until, null));
    }
}
