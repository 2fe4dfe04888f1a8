package dev.watchpost.dispatch.feed;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.dispatch.alarm.AgentNotices;
import dev.watchpost.dispatch.event.EventRow;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.FaultLog;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.TimerTable;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.Feed;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.trigger.TriggerRequest;
import dev.watchpost.trigger.TriggerResult;
import dev.watchpost.trigger.internal.TriggerKinds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks the host's kinds of trigger for events. A feed is one timer of its tenant, whose spec holds its cursor. The
 * timer names one task, so one node asks at a time, and the answer of a node that was replaced meanwhile is dropped.
 */
public final class Feeds implements Catalog.Observer {
    /** Stores events and decides what they start, in the caller's transaction. */
    public interface Intake {
        void publish(Tx tx, List<EventRow> events);
    }

    private static final int FAILURES_IN_A_ROW = 3;
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private final Storage storage;
    private final Timekeeper clock;
    private final Catalog catalog;
    private final AgentNotices notices;
    private final TriggerKinds kinds;
    private final Intake intake;
    private final FaultLog faults;

    public Feeds(
            Storage storage,
            Timekeeper clock,
            Catalog catalog,
            AgentNotices notices,
            TriggerKinds kinds,
            Intake intake) {
        this.storage = storage;
        this.clock = clock;
        this.catalog = catalog;
        this.notices = notices;
        this.kinds = kinds;
        this.intake = intake;
        this.faults = clock.faultLog(Feeds.class);
    }

    /** A feed that has lost its last trigger is asked at once too, finds that out, and ends. */
    @Override
    public void changed(Tx tx, String tenant, String slug, Roster before, Roster after) {
        Set<Feed> had = feedsOf(before, slug);
        Set<Feed> has = feedsOf(after, slug);
        Stream.concat(had.stream(), has.stream())
                .filter(feed -> had.contains(feed) != has.contains(feed))
                .map(Feed::eventType)
                .distinct()
                .sorted()
                .forEach(type -> tx.table(TimerTable.class)
                        .lockTimer(tenant, Task.Kind.FEED, "", type)
                        .orElseGet(() -> new TimerRow(
                                tenant, Task.Kind.FEED, "", type, Position.START.spec(), clock.instant(), null))
                        .set(tx, clock.instant()));
    }

    public void handle(Task task) {
        storage.write(tx -> begin(tx, task)).ifPresent(asking -> {
            Consumer<Tx> outcome = asking.ask();
            storage.change(tx -> TimerRow.claim(tx, task).ifPresent(unused -> outcome.accept(tx)));
        });
    }

    private Optional<Asking> begin(Tx tx, Task task) {
        String type = task.key().strip();
        Optional<TimerRow> timer = tx.table(TimerTable.class)
                .lockTimer(task.tenant(), Task.Kind.FEED, "", type)
                .filter(stored -> task.id().equals(stored.taskId()));
        List<Roster.Listener> listeners = catalog.roster(tx, task.tenant()).listeningFor(type).stream()
                .filter(listener -> listener.trigger().enabled()
                        && listener.trigger().feed().isPresent())
                .toList();
        if (timer.isPresent() && !listeners.isEmpty()) {
            return Optional.of(new Asking(timer.get(), listeners));
        }
        timer.ifPresent(tx.table(TimerTable.class)::delete);
        tx.complete(task);
        return Optional.empty();
    }

    private static Set<Feed> feedsOf(Roster roster, String slug) {
        List<Trigger> enabled = roster.target(slug).stream()
                .<Trigger>flatMap(target -> target.triggers().stream())
                .filter(Trigger::enabled)
                .toList();
        return TriggerKinds.feedsOf(enabled).collect(Collectors.toSet());
    }

    /** How far a feed has come, and how many times in a row it has failed since. */
    private record Position(@Nullable String cursor, int failures) {
        static final Position START = new Position(null, 0);

        static Position of(TimerRow timer) {
            JsonNode spec = Json.parse(timer.spec());
            return new Position(
                    spec.path("cursor").textValue(), spec.path("failures").asInt());
        }

        String spec() {
            return Json.write(Json.object().put("cursor", cursor).put("failures", failures));
        }
    }

    /** One question to one feed. */
    private final class Asking {
        private final TimerRow timer;
        private final List<Roster.Listener> listeners;
        private final Feed feed;
        private final Position position;

        Asking(TimerRow timer, List<Roster.Listener> listeners) {
            this.timer = timer;
            this.listeners = listeners;
            this.feed = listeners.stream()
                    .flatMap(listener -> listener.trigger().feed().stream())
                    .min(Comparator.comparing(Feed::every))
                    .orElseThrow();
            this.position = Position.of(timer);
        }

        /** Calls the host outside any transaction, and gives what is to be stored. */
        Consumer<Tx> ask() {
            try {
                return clock.deadlines().within(part(), timer.tenant(), Deadlines.HOST_CALL, this::askTheKind);
            } catch (CallFailed e) {
                return tx -> failed(tx, e.reason());
            }
        }

        private Consumer<Tx> askTheKind() {
            TriggerRequest request =
                    TriggerRequest.of(feed, timer.tenant(), clock.instant()).withCursor(position.cursor());
            try {
                TriggerResult result = requireNonNull(kinds.named(feed.kind()).ask(request));
                faults.worked(part());
                return tx -> answered(tx, result);
            } catch (Exception | LinkageError | StackOverflowError e) {
                faults.failed(part(), e);
                String why = e instanceof WatchpostException
                        ? Text.cut(String.valueOf(e.getMessage()), 500)
                        : "it threw " + e.getClass().getName();
                return tx -> failed(tx, why);
            }
        }

        private String part() {
            return "trigger " + feed;
        }

        private void answered(Tx tx, TriggerResult result) {
            Instant now = clock.instant();
            List<EventRow> rows = new ArrayList<>();
            List<String> refusals = new ArrayList<>();
            for (Event event : result.events()) {
                try {
                    rows.add(EventRow.of(timer.tenant(), withIdOfFeed(event), now));
                } catch (InvalidInputException e) {
                    refusals.add(event
                            + event.subject()
                                    .map(subject -> " about " + subject)
                                    .orElse("") + ": " + e.getMessage());
                }
            }
            if (!rows.isEmpty()) {
                intake.publish(tx, rows);
            }
            if (!refusals.isEmpty()) {
                String detail =
                        "gave " + refusals.size() + " event(s) that cannot be stored, the first " + refusals.get(0);
                note(tx, detail);
                tell(tx, "has lost events", detail);
            }
            if (position.failures() >= FAILURES_IN_A_ROW) {
                tell(tx, "is being woken again", "answers again, from where it had stopped");
            }
            String cursor = result.cursor().orElse(position.cursor());
            // To be asked again at once, a kind must have got somewhere.
            boolean moved = !Objects.equals(cursor, position.cursor());
            Instant next =
                    result.next().filter(time -> moved || time.isAfter(now)).orElse(now.plus(feed.every()));
            save(tx, new Position(cursor, 0), Timekeeper.later(next, now));
        }

        /** Two feeds on one queue meet the same ids, and each must keep its own event. */
        private Event withIdOfFeed(Event event) {
            return event.id()
                    .filter(unused -> event.type().equals(feed.eventType()))
                    .map(id -> event.withId(feed.eventType() + ":" + (id.length() <= 64 ? id : Text.sha256(id))))
                    .orElse(event);
        }

        private void failed(Tx tx, String why) {
            int failures = position.failures() + 1;
            if (failures == 1) {
                note(tx, "could not be asked, and will be again: " + why);
            } else if (failures == FAILURES_IN_A_ROW) {
                tell(
                        tx,
                        "is not being woken",
                        "has failed " + failures + " times in a row, and is still being tried: " + why);
            }
            Duration pause = Collections.min(List.of(Duration.ofSeconds(5L * failures), LONGEST_PAUSE));
            save(tx, new Position(position.cursor(), failures), clock.instant().plus(pause));
        }

        private void save(Tx tx, Position reached, Instant next) {
            new TimerRow(timer.tenant(), timer.kind(), "", timer.trigger(), reached.spec(), next, null).set(tx, next);
        }

        private void note(Tx tx, String detail) {
            List<TrailRow> entries = listeners.stream()
                    .map(listener -> TrailRow.of(
                                    clock.instant(),
                                    TrailEntry.Outcome.TRIGGER_FAILED,
                                    "trigger " + feed + " " + detail)
                            .by(listener.target().slug(), null))
                    .toList();
            tx.table(TrailTable.class).add(timer.tenant(), entries);
        }

        private void tell(Tx tx, String news, String detail) {
            listeners.stream()
                    .map(listener -> listener.target().slug())
                    .distinct()
                    .forEach(agent -> notices.tell(tx, timer.tenant(), agent, news, "Trigger " + feed + " " + detail));
        }
    }
}
