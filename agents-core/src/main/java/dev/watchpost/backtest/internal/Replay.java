package dev.watchpost.backtest.internal;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.Agent;
import dev.watchpost.backtest.PastData;
import dev.watchpost.backtest.Timeline;
import dev.watchpost.dispatch.event.EventRow;
import dev.watchpost.dispatch.event.EventTable;
import dev.watchpost.internal.Durations;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.store.Page;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trigger.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One backtest. Each version has a scratch runtime, and they share a clock, so the period is played only once. */
final class Replay implements Timeline, AutoCloseable {
    /** Unwinds the host's replay. */
    private static final class CapReached extends RuntimeException {
        CapReached() {
            super("the backtest has reached its spending cap", null, false, false);
        }
    }

    private static final Duration LONGEST_STEP = Duration.ofDays(1);
    private static final int EVENTS_PER_READ = 500;

    private final Live live;
    private final Plan plan;
    private final SimulatedClock clock;
    private final SpendingCap cap;
    private final List<Scratch> scratches = new ArrayList<>();
    private final List<Tally> tallies = new ArrayList<>();
    private long events;
    private long outOfOrder;

    Replay(Live live, Plan plan) {
        this.live = live;
        this.plan = plan;
        this.clock = SimulatedClock.withRealPauses(plan.from());
        this.cap = new SpendingCap(live, plan.cap());
    }

    Report run() {
        Tally tried = open(plan.agents());
        Tally other = plan.against() == null ? null : open(plan.against());
        try {
            requireNonNullElse(plan.replay(), this::replayStored).accept(this);
            advanceTo(plan.to());
            scratches.forEach(Scratch::drain);
            check();
        } catch (CapReached e) {
            // The report covers the period so far, and says so.
        }
        Optional<Instant> stoppedAt =
                tallies.stream().flatMap(tally -> tally.stoppedAt().stream()).findFirst();
        // At the instant of the stop one version may have had its turn and the other not, which is no gain or loss.
        Instant cutOff = stoppedAt.filter(at -> other != null).orElse(Instant.MAX);
        return new Report(
                Ids.next(live.now()),
                live.now(),
                plan.from(),
                plan.to(),
                plan.zone(),
                stoppedAt,
                events,
                warnings(tried, other),
                tried.before(cutOff),
                other == null ? null : other.before(cutOff));
    }

    @Override
    public void advanceTo(Instant instant) {
        Instant target = Timekeeper.earlier(instant, plan.to());
        do {
            clock.advanceTo(Timekeeper.earlier(target, clock.instant().plus(LONGEST_STEP)));
            check();
            plan.progress().accept(sharePlayed());
        } while (clock.instant().isBefore(target));
    }

    @Override
    public void publish(Event event) {
        publishAt(event.time().orElse(clock.instant()), event);
    }

    @Override
    public void close() {
        scratches.forEach(Scratch::close);
    }

    private double sharePlayed() {
        long whole = Duration.between(plan.from(), plan.to()).toMillis();
        return whole == 0
                ? 1
                : (double) Duration.between(plan.from(), clock.instant()).toMillis() / whole;
    }

    private void publishAt(Instant time, Event event) {
        if (!time.isBefore(plan.from()) && !time.isAfter(plan.to())) {
            outOfOrder += plan.replay() != null && time.isBefore(clock.instant()) ? 1 : 0;
            advanceTo(time);
            scratches.forEach(scratch -> scratch.publish(event));
            events++;
        }
    }

    private void replayStored(Timeline unused) {
        Page<EventRow> page = storedEvents(null);
        while (true) {
            page.items().forEach(event -> publishAt(event.receivedAt(), event.toEvent()));
            if (page.next() == null) {
                return;
            }
            page = storedEvents(page.next());
        }
    }

    private Page<EventRow> storedEvents(@Nullable String cursor) {
        return live.storage()
                .read(tx -> tx.table(EventTable.class)
                        .received(live.tenant(), plan.from(), plan.to(), cursor, EVENTS_PER_READ));
    }

    private Tally open(List<Agent> given) {
        List<Agent> agents = given.stream().map(live::withCode).toList();
        cap.admit(agents);
        Optional<PastData> past = Optional.ofNullable(plan.data());
        Tally tally = new Tally(agents, cap, () -> past.ifPresent(data -> data.advanceTo(clock.instant())));
        Scratch scratch = live.scratch(new Scratch.Setup(
                plan.scratch().get(),
                clock,
                agents,
                tally.account()::metered,
                UnaryOperator.identity(),
                past.map(PastData::source).orElse(null),
                past.flatMap(PastData::subjects).or(live::subjects).orElse(null),
                tally));
        scratches.add(scratch);
        tallies.add(tally);
        if (plan.withMemory()) {
            for (Agent agent : agents) {
                String slug = agent.definition().slug();
                scratch.remember(
                        slug,
                        live.memory(slug).stream().collect(Collectors.toMap(MemoryEntry::path, MemoryEntry::content)));
            }
        }
        return tally;
    }

    private void check() {
        tallies.forEach(Tally::rethrowHostFailure);
        if (cap.isReached()) {
            throw new CapReached();
        }
    }

    private List<String> warnings(Tally tried, @Nullable Tally other) {
        Set<String> warnings = new LinkedHashSet<>(cap.warnings());
        if (plan.data() == null && live.data().isPresent()) {
            warnings.add("The host supplied no data as of each instant, so queries read the data as it is today. "
                    + "What has been closed since is missing, and what came about later is found too early.");
        }
        if (plan.replay() == null && plan.from().isBefore(live.now().minus(live.retention()))) {
            warnings.add("Events are kept for " + Durations.format(live.retention())
                    + ", so those from the start of the period may be gone.");
        }
        if (events == 0 && tallies.stream().anyMatch(Tally::listensForEvents)) {
            warnings.add("The period has no events, so only schedules woke the agents.");
        }
        if (outOfOrder > 0) {
            warnings.add("Events that were supplied out of order, and so published late: " + outOfOrder + ".");
        }
        if (plan.withMemory()) {
            warnings.add("The agents started with today's memory, which may hold what they learned after the period.");
        }
        warnings.addAll(tried.warnings(""));
        if (other != null) {
            warnings.addAll(other.warnings(", as compared with,"));
        }
        return List.copyOf(warnings);
    }
}
