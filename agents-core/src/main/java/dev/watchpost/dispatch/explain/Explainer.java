package dev.watchpost.dispatch.explain;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.dispatch.event.EventRow;
import dev.watchpost.dispatch.event.EventTable;
import dev.watchpost.internal.Text;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.TrailEntry.Outcome;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts a trail together from what is stored anyway: events, the definitions of their day, runs and alerts. */
public final class Explainer {
    private static final int MAX_EACH = 200;
    private static final int MAX_COUNTED_REQUESTS = 20;

    private final Tx tx;
    private final Catalog catalog;
    private final String tenant;
    private final Map<Long, Roster> rosters = new HashMap<>();
    private final Set<TrailRow> entries = new LinkedHashSet<>();

    public Explainer(Tx tx, Catalog catalog, String tenant) {
        this.tx = tx;
        this.catalog = catalog;
        this.tenant = tenant;
    }

    public List<TrailEntry> subject(String subject) {
        Query newest = Query.all().subject(subject).limit(MAX_EACH);
        List<TrailRow> stored = tx.table(TrailTable.class).ofSubject(tenant, subject, MAX_EACH);
        EventTable events = tx.table(EventTable.class);
        Map<String, List<TrailRow>> byEvent = new LinkedHashMap<>();
        oldestFirst(events::list, newest, event -> Map.entry(event.id(), ofEvent(event, subject)))
                .forEach(event -> byEvent.put(event.getKey(), event.getValue()));
        for (TrailRow entry : stored) {
            entry.eventId()
                    .filter(id -> !byEvent.containsKey(id))
                    .flatMap(id -> events.find(tenant, id))
                    .ifPresent(event -> byEvent.put(event.id(), ofEvent(event, subject)));
        }
        byEvent.values().forEach(entries::addAll);
        entries.addAll(stored);
        oldestFirst(tx.table(RunTable.class)::list, newest, Explainer::ofRun)
                .forEach(ending -> ending.ifPresent(entries::add));
        entries.addAll(oldestFirst(tx.table(AlertTable.class)::list, newest, Explainer::ofAlert));
        // Any of these may have been about the subject.
        tx.table(TrailTable.class).countedRequests(tenant, MAX_COUNTED_REQUESTS).stream()
                .filter(entry -> entry.outcome() != Outcome.IGNORED)
                .forEach(entries::add);
        return inOrder();
    }

    public List<TrailEntry> event(String id) {
        Optional<EventRow> event = tx.table(EventTable.class).find(tenant, id);
        if (event.isEmpty()) {
            entries.addAll(tx.table(TrailTable.class).countedRequests(tenant, MAX_COUNTED_REQUESTS));
            return inOrder();
        }
        entries.addAll(ofEvent(event.get(), event.get().subject()));
        for (TrailRow entry : tx.table(TrailTable.class).ofEvent(tenant, id)) {
            entries.add(entry);
            entry.runId()
                    .flatMap(runId -> tx.table(RunTable.class).find(tenant, runId))
                    .ifPresent(run -> {
                        entries.addAll(tx.table(TrailTable.class).ofRun(tenant, run.id));
                        ofRun(run).ifPresent(entries::add);
                        tx.table(AlertTable.class).ofRun(tenant, run.id).forEach(alert -> entries.add(ofAlert(alert)));
                    });
        }
        return inOrder();
    }

    private List<TrailRow> ofEvent(EventRow event, @Nullable String subject) {
        List<TrailRow> found = new ArrayList<>();
        Consumer<TrailRow> add = entry -> found.add(entry.forEvent(event.id()).about(subject, null));
        add.accept(event.received());
        if (event.lastDuplicateAt() != null) {
            add.accept(TrailRow.of(
                    event.lastDuplicateAt(),
                    Outcome.DUPLICATE,
                    "dropped " + event.duplicates() + " more with the same id"));
        }
        if (event.revision() == 0) {
            return found;
        }
        List<Roster.Listener> listeners = rosters.computeIfAbsent(
                        event.revision(), revision -> catalog.rosterAsOf(tx, tenant, revision))
                .listeningFor(event.type());
        if (listeners.isEmpty()) {
            add.accept(TrailRow.of(event.receivedAt(), Outcome.NO_TRIGGER, "no trigger listens for " + event.type()));
        }
        for (Roster.Listener listener : listeners) {
            listener.trigger()
                    .condition()
                    .whyNot(event.payload())
                    .ifPresent(why -> add.accept(TrailRow.of(
                                    event.receivedAt(),
                                    Outcome.CONDITION_FAILED,
                                    "trigger " + listener.trigger().key() + ": " + why)
                            .by(listener.target().slug(), null)));
        }
        return found;
    }

    private static Optional<TrailRow> ofRun(RunRow run) {
        if (run.finishedAt == null || run.reason == null) {
            return Optional.empty();
        }
        Outcome outcome = switch (run.status) {
            case SUCCEEDED -> run.reason == RunReason.NOTHING_NEW ? Outcome.NOTHING_NEW : Outcome.RUN_SUCCEEDED;
            case CANCELLED -> Outcome.RUN_CANCELLED;
            default -> Outcome.RUN_FAILED;
        };
        return Optional.of(TrailRow.of(run.finishedAt, outcome, whyItEnded(run.reason, run.detail))
                .by(run.agent, run.id)
                .about(run.subject, null));
    }

    /** The reason is left out where the entry's outcome has just said it. */
    private static String whyItEnded(RunReason reason, String detail) {
        if (detail.isEmpty()) {
            return Text.name(reason);
        }
        boolean said = reason == RunReason.NOTHING_NEW || reason == RunReason.CANCELLED;
        return said ? detail : Text.name(reason) + ": " + detail;
    }

    private static TrailRow ofAlert(AlertRow alert) {
        Outcome outcome = switch (alert.state()) {
            case PENDING, SENDING -> Outcome.DELIVERY_PENDING;
            case UNKNOWN, NEEDS_OPERATOR, DISMISSED -> Outcome.DELIVERY_UNKNOWN;
            case RELEASING, REJECTED, PARKED -> Outcome.DELIVERY_FAILED;
            case DUPLICATE -> Outcome.ALREADY_TAGGED;
            case SHADOWED -> Outcome.SHADOWED;
            case SENT -> Outcome.SENT;
        };
        Notification message = alert.notification();
        String detail = "message " + alert.id() + " to " + message.channel()
                + (alert.reason().isEmpty() ? "" : ": " + alert.reason());
        return TrailRow.of(alert.updatedAt(), outcome, detail)
                .by(alert.agent(), alert.message().runId())
                .about(message.subject().orElse(null), message.tag().orElse(null));
    }

    private List<TrailEntry> inOrder() {
        return List.copyOf(entries.stream()
                .sorted(Comparator.comparing(TrailRow::time).thenComparing(TrailRow::outcome))
                .toList());
    }

    /** Large rows come in several pages, and only what is made of each is kept. */
    private <T, R> List<R> oldestFirst(BiFunction<String, Query, Page<T>> table, Query newest, Function<T, R> keep) {
        Page<R> page = table.apply(tenant, newest).map(keep);
        List<R> kept = new ArrayList<>(page.items());
        for (String next = page.next(); next != null && kept.size() < newest.limit(); next = page.next()) {
            page = table.apply(tenant, newest.after(next).limit(newest.limit() - kept.size()))
                    .map(keep);
            kept.addAll(page.items());
        }
        Collections.reverse(kept);
        return kept;
    }
}
