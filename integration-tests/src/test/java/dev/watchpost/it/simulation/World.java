package dev.watchpost.it.simulation;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.run.RunListener;
import dev.watchpost.testkit.Faults;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tool.ToolSet;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.trigger.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A host, its nodes and all that they talk to, for one seed. */
final class World {
    static final Instant START = Instant.parse("2026-03-02T13:00:00Z");

    /** The desk is busy until then. */
    static final Instant CLOSING = START.plus(Duration.ofMinutes(12));

    static final String OPERATORS = "#operators";

    private static final ToolSet ALERT_TOOLS = AlertTools.create();

    /** Befalls whichever node is the one to pass so many more edges of transactions. */
    private record Mishap(int edgesFirst, Consumer<Node> blow) {}

    final SimulatedClock clock = SimulatedClock.at(START);
    final History history = new History(clock);
    final Agenda agenda = new Agenda();
    final RecordingNotifier people = new RecordingNotifier();
    final Desk desk = new Desk(this);
    final List<Storyline> storylines = new ArrayList<>();
    final List<RuntimeException> escaped = new ArrayList<>();
    final Tables tables;
    final Faults faults;
    final SideEffects effects;
    final HonestModel model;
    final Payments payments;
    final List<Node> nodes;

    private final Dice dice;
    private final boolean screening;
    private final boolean takingTurns;
    private final TagLedger hostsLedger;
    private final MemoryStore hostsMemory;
    private final Queue<Mishap> mishaps = new ArrayDeque<>();
    private int edgesPassed;
    private int blows;
    private Instant unsettledUntil = CLOSING;

    World(Tables tables, Dice dice) {
        this.tables = tables;
        this.dice = dice;
        faults = Faults.on(clock, dice.random().nextLong())
                .hangFor(dice.pick(Duration.ofSeconds(40), Duration.ofMinutes(11)));
        effects = new SideEffects(this);
        model = new HonestModel(this, dice.split());
        payments = new Payments(model, faults);
        screening = !dice.oneIn(3);
        takingTurns = dice.oneIn(2);
        hostsLedger = dice.oneIn(3) ? null : TagLedger.inMemory();
        hostsMemory = dice.oneIn(3) ? null : MemoryStore.inMemory();
        people.pace(dice.pick(Duration.ZERO, Duration.ofSeconds(1)));
        nodes = IntStream.rangeClosed(1, dice.pick(1, 2, 2))
                .mapToObj(number -> new Node("node " + number, this))
                .toList();
        clock.attach(agenda);
    }

    void configure(RuntimeBuilder builder, Node node) {
        builder.clock(clock)
                .screeningEnabled(screening)
                .agentsTakeTurnsInChannels(takingTurns)
                .operatorChannel(OPERATORS)
                .model(payments)
                .data(faults.data(desk))
                .tools(ALERT_TOOLS, faults.tools(effects), SideEffects.MEMORY_TOOLS)
                .subjects(faults.subjects((tenant, subject) -> Optional.of(SubjectDetails.none())))
                .notifier(faults.notifier(people))
                .listener(history.of(node.name))
                .listener(faults.listener(new RunListener() {}));
        if (hostsLedger != null) {
            builder.ledger(faults.ledger(hostsLedger));
        }
        if (hostsMemory != null) {
            builder.memoryStore(faults.memoryStore(hostsMemory));
        }
        storylines.forEach(storyline -> storyline.configure(builder, node));
    }

    /** Any node that is up and awake. */
    Optional<AgentRuntime> anyRuntime() {
        List<AgentRuntime> up =
                nodes.stream().flatMap(node -> node.runtime().stream()).toList();
        return up.isEmpty() ? Optional.empty() : Optional.of(dice.pickOf(up));
    }

    /** Sends an event as a webhook's sender does: again and again, under one id, until it is acknowledged. */
    void send(Event event) {
        insist(runtime -> runtime.publish(event));
    }

    /** Does something on a node, and tries again later for as long as none is up or the call fails. */
    void insist(Consumer<AgentRuntime> action) {
        insist(action, Duration.ofSeconds(20));
    }

    private void insist(Consumer<AgentRuntime> action, Duration wait) {
        boolean done = false;
        try {
            Optional<AgentRuntime> runtime = anyRuntime();
            runtime.ifPresent(action);
            done = runtime.isPresent();
        } catch (StoreUnavailableException e) {
            history.add(() -> "the host's call failed: " + e.getMessage());
        } finally {
            if (!done) {
                soon(
                        wait,
                        () -> insist(action, Collections.min(List.of(wait.multipliedBy(2), Duration.ofMinutes(10)))));
            }
        }
    }

    /** Puts something on the agenda that the oracle must wait for. */
    void soon(Duration wait, Runnable action) {
        Instant due = clock.instant().plus(wait);
        if (due.isAfter(START.plus(Duration.ofDays(10)))) {
            throw new AssertionError("the host is still trying again");
        }
        unsettledUntil(due);
        agenda.at(due, action);
    }

    void unsettledUntil(Instant end) {
        unsettledUntil = Collections.max(List.of(unsettledUntil, end));
    }

    /** When the last fault, restart or event that is known of so far is over. */
    Instant calmFrom() {
        return unsettledUntil;
    }

    /** Lets a call take time, so that a spell can begin in the middle of a run. */
    void spend(Duration time) {
        try {
            clock.pause(time);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    void strikeAfter(int edges, Consumer<Node> blow) {
        mishaps.add(new Mishap(edges, blow));
    }

    void reachEdge(Node node) {
        if (!mishaps.isEmpty() && edgesPassed++ >= mishaps.element().edgesFirst()) {
            edgesPassed = 0;
            blows++;
            mishaps.remove().blow().accept(node);
        }
    }

    /** How many deaths and freezes there have been. */
    int blows() {
        return blows;
    }

    void callOffMishaps() {
        mishaps.clear();
    }

    /** As real workers do, it outlasts whatever a task throws. */
    void runUntil(Instant end) {
        while (true) {
            try {
                clock.advanceTo(end);
                return;
            } catch (Node.Death death) {
                death.burial.run();
            } catch (StoreUnavailableException e) {
                history.add(() -> "a task failed: " + e.getMessage());
                if (!String.valueOf(e.getMessage()).contains("injected fault")) {
                    escape(e);
                }
            } catch (RuntimeException e) {
                history.add(() -> "a task threw " + e);
                escape(e);
            }
        }
    }

    private void escape(RuntimeException thrown) {
        escaped.add(thrown);
        if (escaped.size() > 50) {
            throw new AssertionError("tasks keep throwing", thrown);
        }
    }
}
