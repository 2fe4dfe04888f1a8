package dev.watchpost.testkit;

import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.run.RunListener;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tool.ToolSet;
import dev.watchpost.watch.WatchSource;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import javax.sql.DataSource;

/**
 * Makes the parts that a host plugs in fail for a while, to show what becomes of its agents' work. Outside its spells a
 * wrapped part behaves as ever. Spells may be added at any time. Hosts read spells and strikes; they do not implement
 * them. Thread-safe.
 *
 * <pre>{@code
 * Faults faults = Faults.on(test.clock())
 *         .during(Port.DATA, Kind.OUTAGE, nineOClock, Duration.ofMinutes(20));
 * test.start(builder -> builder.data(faults.data(data)).model(faults.model(model)));
 * }</pre>
 */
public final class Faults {
    /** A part that the runtime calls. Later releases may add to these. */
    public enum Port {
        MODEL,
        /** Watch queries, and the tools that come with the data. */
        DATA,
        TOOL,
        LOOKUP,
        LEDGER,
        MEMORY,
        NOTIFIER,
        LISTENER,
        STORE
    }

    /** What happens to a call. Later releases may add to these. */
    public enum Kind {
        /** The connection is refused, so the call has no effect. */
        OUTAGE,
        /** The call has no effect, and times out after {@link #hangFor} has passed on the clock. */
        HANG,
        /** The call has its effect, and the answer breaks off. */
        LOST_ANSWER,
        /**
         * The answer is nonsense. A model's is empty, cut, malformed, or has its calls as text; rows have no subject;
         * the store reads but does not write; a listener throws a {@link LinkageError}; anything else gives null.
         */
        GARBAGE,
        /** The call is turned away in a way that only a person can mend, as with a revoked key. */
        REFUSAL
    }

    /** A time in which one port fails. */
    public interface Spell {
        /** What fails. */
        Port port();

        /** How it fails. */
        Kind kind();

        /** When it begins. */
        Instant from();

        /** The first instant at which the port works again. */
        Instant until();

        /** The chance that a call fails. */
        double share();
    }

    /** A call that a spell made fail. */
    public interface Strike {
        /** When it was made. */
        Instant at();

        /** The spell that it fell in. */
        Spell spell();

        /** The name of the method or tool. */
        String call();
    }

    private final FaultPlan plan;

    private Faults(FaultPlan plan) {
        this.plan = plan;
    }

    /** No spells yet, on the runtime's clock. Unless that is a {@link SimulatedClock}, a hang takes real time. */
    public static Faults on(InstantSource clock) {
        return on(clock, 0);
    }

    /** The same, with the seed of all that is left to chance. */
    public static Faults on(InstantSource clock, long seed) {
        return new Faults(new FaultPlan(clock, seed));
    }

    /** Adds a spell in which every call fails. */
    public Faults during(Port port, Kind kind, Instant from, Duration length) {
        return during(port, kind, from, length, 1);
    }

    /**
     * Adds a spell in which some calls fail. Of spells that overlap, the first to be added has the first chance at a call.
     *
     * @param share the chance that a call fails: above 0, and at most 1
     */
    public Faults during(Port port, Kind kind, Instant from, Duration length, double share) {
        plan.add(new FaultPlan.Planned(port, kind, from, from.plus(length), share));
        return this;
    }

    /**
     * Adds spells at seeded moments within a length of time. They do not overlap, and every call in them fails.
     *
     * @param partOfTime how much of the time they take up together: above 0, and below 1
     * @param longest their lengths are spread evenly up to this, which is at least a millisecond
     */
    public Faults scatter(Port port, Kind kind, Instant from, Duration length, double partOfTime, Duration longest) {
        if (!(partOfTime > 0 && partOfTime < 1)) {
            throw new InvalidInputException("partOfTime", "must be above 0, and below 1");
        }
        if (longest.toMillis() < 1) {
            throw new InvalidInputException("longest", "must be at least a millisecond");
        }
        plan.scatter(new FaultPlan.Planned(port, kind, from, from.plus(length), 1), partOfTime, longest);
        return this;
    }

    /** Sets how long a hang lasts. By default that is eleven minutes, which is past the usual limit on a run's time. */
    public Faults hangFor(Duration length) {
        plan.hangFor(length);
        return this;
    }

    /** The spells, in the order in which they were added. */
    public List<Spell> spells() {
        return plan.spells();
    }

    /** The calls that have been made to fail, oldest first. */
    public List<Strike> strikes() {
        return plan.strikes();
    }

    /** The model, failing in the spells of {@link Port#MODEL}. */
    public ChatModel model(ChatModel model) {
        return new FaultyModel(plan, model);
    }

    /** The data and its tools, failing in the spells of {@link Port#DATA}. */
    public WatchSource data(WatchSource data) {
        return new FaultyData(plan, data);
    }

    /** The tools, failing in the spells of {@link Port#TOOL}. */
    public ToolSet tools(ToolSet tools) {
        return () -> FaultyTool.all(plan, Port.TOOL, tools);
    }

    /** The look-up and its callbacks, failing in the spells of {@link Port#LOOKUP}. */
    public SubjectLookup subjects(SubjectLookup subjects) {
        return plan.wrap(Port.LOOKUP, SubjectLookup.class, subjects);
    }

    /** The ledger, failing in the spells of {@link Port#LEDGER}. */
    public TagLedger ledger(TagLedger ledger) {
        return plan.wrap(Port.LEDGER, TagLedger.class, ledger);
    }

    /** The memory, failing in the spells of {@link Port#MEMORY}. */
    public MemoryStore memoryStore(MemoryStore memory) {
        return plan.wrap(Port.MEMORY, MemoryStore.class, memory);
    }

    /** The notifier, failing in the spells of {@link Port#NOTIFIER}. It stays honest about what it has posted. */
    public Notifier notifier(Notifier notifier) {
        return new FaultyNotifier(plan, notifier);
    }

    /** The listener, failing in the spells of {@link Port#LISTENER}. */
    public RunListener listener(RunListener listener) {
        return plan.wrap(Port.LISTENER, RunListener.class, listener);
    }

    /** The database, failing in the spells of {@link Port#STORE}; give it to {@code JdbcStore.of}. */
    public DataSource store(DataSource database) {
        return new FaultyStore(plan).wrap(database);
    }
}
