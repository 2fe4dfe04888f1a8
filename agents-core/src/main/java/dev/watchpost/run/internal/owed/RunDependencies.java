package dev.watchpost.run.internal.owed;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.FaultLog;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.internal.GarbledReply;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run's dealings with its dependencies: which it must not call, which it was calling when it stopped, which worked. */
public final class RunDependencies {
    /** What the runs of a runtime share. */
    public record Shared(Storage storage, OwedQueue owed, FaultRules rules, FaultLog log) {}

    public static final String DATA = "the agents' data";
    public static final String SIMILAR = "the search for similar tickets";
    public static final String LEDGER = "the tag ledger";
    public static final String LOOKUP = "the subject look-up";
    public static final String MEMORY = "the memory and skills";

    private final Shared shared;
    private final RunRow run;
    private final boolean mayBePutOff;
    private final Set<String> worked = ConcurrentHashMap.newKeySet();
    private @Nullable Map<String, BreakerRow> failing;
    private boolean anyTrouble;
    private volatile @Nullable String calling;

    /** @param mayWait whether the run's work is such that it can wait out an outage */
    public RunDependencies(Shared shared, RunRow run, boolean mayWait) {
        this.shared = shared;
        this.run = run;
        this.mayBePutOff = mayWait && run.isOwed();
    }

    /** Each source has a breaker of its own. */
    public static String data(Optional<String> name) {
        return name.map(source -> "data " + source).orElse(DATA);
    }

    public static String tool(String name) {
        return "tool " + name;
    }

    public static String queriesOf(String agent) {
        return "the queries of " + agent;
    }

    /** Whether the tenant had owed work or a failing dependency when the run first asked. */
    public boolean anyTrouble() {
        failing();
        return anyTrouble;
    }

    private synchronized Map<String, BreakerRow> failing() {
        if (failing == null) {
            failing = shared.storage().read(tx -> {
                anyTrouble = tx.table(OwedTable.class).anyTrouble(run.tenant);
                return (anyTrouble ? tx.table(BreakerTable.class).unsettled(run.tenant) : List.<BreakerRow>of())
                        .stream()
                                .filter(breaker -> breaker.failures > 0)
                                .collect(Collectors.toMap(breaker -> breaker.dependency, breaker -> breaker));
            });
        }
        return failing;
    }

    /**
     * Throws {@link RunStopped} to put the run off if the dependency's breaker is open. A probe passes every breaker, or
     * two that are open would each keep the other's probes out.
     */
    public void requireUp(String dependency) {
        BreakerRow breaker = failing().get(dependency);
        if (breaker != null && breaker.isOpen() && mayBePutOff && !run.labels.containsKey(RunRow.PROBE_OF)) {
            String detail = "it waits for " + dependency + ", which has been failing since " + breaker.failingSince
                    + ": " + breaker.detail;
            throw new RunStopped(Setback.of(RunReason.PUT_OFF, detail, Setback.Outlook.PASSES)
                    .blaming(dependency));
        }
    }

    /** Makes a call. If it throws or the run's time ends in it, the dependency gets the blame. */
    public <T> T call(String dependency, Supplier<T> call) {
        String outer = calling;
        begin(dependency);
        T result = call.get();
        succeeded(dependency);
        calling = outer;
        return result;
    }

    public void begin(String dependency) {
        requireUp(dependency);
        worked.remove(dependency);
        calling = dependency;
    }

    public void succeeded(String dependency) {
        worked.add(dependency);
        shared.log().worked(dependency);
        calling = null;
    }

    /** Judges what a call threw, and takes it as dealt with. */
    public Setback.Outlook failed(String dependency, Throwable thrown) {
        calling = null;
        shared.log().failed(dependency, thrown);
        return shared.rules().outlookOf(thrown);
    }

    /** The ending of a run that was stopped, with the blame laid where it belongs. */
    public Ending endingOf(RunStopped stopped) {
        Ending ending = stopped.ending();
        Setback usual = ending.setback();
        Throwable fault = stopped.fault();
        if (usual == null || (fault == null && usual.reason() != RunReason.TIME_LIMIT)) {
            return ending;
        }
        return ending.owing(fault == null ? usual.blaming(calling) : setbackOf(usual, fault));
    }

    private Setback setbackOf(Setback usual, Throwable fault) {
        String blamed = fault instanceof PassingFault passing && passing.isTooSlow() ? queriesOf(run.agent) : calling;
        if (!(fault instanceof ModelException failure)) {
            Setback.Outlook outlook = fault instanceof WatchpostException
                    ? shared.rules().outlookOf(fault)
                    : failed(requireNonNullElse(blamed, "agent " + run.agent), fault);
            // Bad SQL is one agent's trouble, whatever the database has to say about it.
            return Setback.of(usual.reason(), usual.detail(), outlook)
                    .blaming(outlook == Setback.Outlook.NEEDS_PERSON ? null : blamed);
        }
        if (failure.getCause() instanceof GarbledReply) {
            // The model did answer.
            Optional.ofNullable(blamed).ifPresent(this::succeeded);
            return usual.withSpoiledReply();
        }
        Instant now = shared.owed().clock().instant();
        return usual.blaming(failure.kind() == ModelException.Kind.CONTEXT_TOO_LONG ? null : blamed)
                .notBefore(failure.retryAfter()
                        .map(wait -> now.plus(Collections.min(List.of(wait, Duration.ofDays(1)))))
                        .orElse(null));
    }

    /** Closes the breakers of the dependencies that were failing and have worked for this run. */
    public void report(Tx tx) {
        Set<String> wereFailing = failing == null ? Set.of() : failing.keySet();
        worked.stream()
                .filter(wereFailing::contains)
                .sorted()
                .forEach(dependency -> shared.owed().breakers().worked(tx, run.tenant, dependency));
    }
}
