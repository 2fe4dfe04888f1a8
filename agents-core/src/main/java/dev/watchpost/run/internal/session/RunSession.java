package dev.watchpost.run.internal.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.Listeners;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Deadlines;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** One worker's hold on one run. Every write goes through here and checks the run's epoch. */
public final class RunSession implements Journal {
    private final Storage storage;
    private final Timekeeper time;
    private final Listeners listeners;
    private final RunRow run;
    private final Target target;
    /** See {@link RunQueue.Pickup#unclaimed}. */
    final boolean unclaimed;

    private final Map<String, StepRow> steps = new HashMap<>();
    private final List<StepRow> unsaved = new ArrayList<>();
    private final Instant takenAt;
    private Duration spentBefore = Duration.ZERO;
    private Duration limit = ChronoUnit.MILLENNIA.getDuration();
    private volatile long abandonAtNanos;

    RunSession(Storage storage, Timekeeper time, Listeners listeners, RunQueue.Pickup pickup) {
        this.storage = storage;
        this.time = time;
        this.listeners = listeners;
        this.run = pickup.run();
        this.target = pickup.target();
        this.unclaimed = pickup.unclaimed();
        this.takenAt = time.instant();
        allowOutsideLimit();
        if (run.epoch > 1) {
            for (StepRow step : storage.read(tx -> tx.table(RunTable.class).steps(run.tenant, run.id, 0))) {
                steps.put(step.key(), step);
                spentBefore = spentBefore.plus(Duration.between(step.startedAt(), step.finishedAt()));
            }
        }
    }

    /** The row as it was when the worker took it. Read it, and do not change it. */
    public RunRow run() {
        return run;
    }

    public Target target() {
        return target;
    }

    /** The instant as of which the run looks at the world. */
    public Instant asOf() {
        return requireNonNullElse(run.asOf, requireNonNull(run.startedAt));
    }

    /** Limits the time that the run works for. Time spent waiting for a takeover or a person does not count. */
    void limitTime(Duration limit) {
        this.limit = limit;
    }

    /** Gives the run's thread this much real time, and a grace in which to answer an interrupt, before it is abandoned. */
    void allow(Duration time) {
        abandonAtNanos = System.nanoTime() + time.plus(Watchdog.GRACE).toNanos();
    }

    /** For what comes before and after the work that the run's limit covers, such as listeners. */
    void allowOutsideLimit() {
        Duration own = target instanceof AgentTarget agent
                ? agent.definition().limits().time()
                : Deadlines.HOST_CALL;
        allow(Collections.min(List.of(own, Deadlines.HOST_CALL)));
    }

    /** Negative once that time has come. */
    Duration untilAbandoned() {
        return Duration.ofNanos(abandonAtNanos - System.nanoTime());
    }

    /** Whether a simulated clock has been moved so far that a worker would have abandoned the run. */
    boolean hungInSimulatedTime() {
        return time.isSimulated() && left().plus(Watchdog.GRACE).isNegative();
    }

    private Duration left() {
        return limit.minus(spentBefore).minus(Duration.between(takenAt, now()));
    }

    @Override
    public Instant now() {
        return time.instant();
    }

    @Override
    public Duration timeLeft() {
        if (Thread.currentThread().isInterrupted()) {
            throw new Timekeeper.Interrupted();
        }
        Duration left = left();
        if (left.isNegative() || left.isZero()) {
            throw outOfTime();
        }
        return left;
    }

    RunStopped outOfTime() {
        return new RunStopped(RunReason.TIME_LIMIT, "the run used up its " + limit.toSeconds() + " s");
    }

    @Override
    public synchronized Optional<StepRow> find(String key) {
        return Optional.ofNullable(steps.get(key));
    }

    /** The steps so far, in order. */
    public synchronized List<StepRow> steps() {
        return steps.values().stream()
                .sorted(Comparator.comparingInt(StepRow::number))
                .toList();
    }

    /** Takes over steps of an earlier attempt. They cost this run no tokens and no time, and listeners have seen them. */
    public synchronized void inherit(List<StepRow> earlier, Consumer<Tx> alongside) {
        List<StepRow> copies = new ArrayList<>();
        for (StepRow step : earlier) {
            if (!steps.containsKey(step.key())) {
                copies.add(step.copyAs(steps.size() + copies.size() + 1));
            }
        }
        change(tx -> {
            tx.table(RunTable.class).addSteps(run.tenant, run.id, copies);
            alongside.accept(tx);
        });
        copies.forEach(step -> steps.put(step.key(), step));
    }

    @Override
    public void record(Entry entry) {
        note(entry);
        change(tx -> {});
    }

    @Override
    public synchronized void note(Entry entry) {
        StepRow step = new StepRow(
                steps.size() + 1,
                entry.key(),
                entry.kind(),
                entry.name(),
                entry.input(),
                entry.output(),
                entry.error(),
                entry.usage(),
                entry.startedAt(),
                now());
        if (steps.putIfAbsent(step.key(), step) == null) {
            unsaved.add(step);
        }
    }

    /** Call it within one of this session's transactions. */
    public void addLabels(Tx tx, Map<String, String> labels) {
        RunTable runs = tx.table(RunTable.class);
        RunRow row = runs.lock(run.tenant, run.id).orElseThrow();
        Map<String, String> all = new LinkedHashMap<>(row.labels);
        all.putAll(labels);
        row.labels = all;
        runs.save(row);
    }

    /** A transaction that commits only if the run is still this worker's. */
    public synchronized <T> T write(Function<Tx, T> work) {
        return write(tx -> {}, work);
    }

    /** Like {@link #write}, for work that gives nothing. */
    public void change(Consumer<Tx> work) {
        write(tx -> {
            work.accept(tx);
            return true;
        });
    }

    private <T> T write(Consumer<Tx> first, Function<Tx, T> work) {
        List<StepRow> saving = List.copyOf(unsaved);
        T result = storage.write(tx -> {
            first.accept(tx);
            if (!tx.table(RunTable.class).checkpoint(run.tenant, run.id, run.epoch, saving)) {
                throw new RunSignal.Fenced();
            }
            announce(tx, saving);
            return work.apply(tx);
        });
        unsaved.clear();
        return result;
    }

    /** The same under the tenant's lock on runs, which must be taken before the run's row. */
    public synchronized void writeLocking(RunQueue queue, Consumer<Tx> work) {
        write(tx -> queue.lockTenant(tx, run.tenant), tx -> {
            work.accept(tx);
            return true;
        });
    }

    /** Ends the run or sets it aside, with its last steps and its task, in one commit. */
    synchronized void leave(RunQueue queue, Task task, Ending ending) {
        storage.change(tx -> {
            RunRow row = queue.lock(tx, run.tenant, run.id)
                    .filter(current -> current.epoch == run.epoch)
                    .orElseThrow(RunSignal.Fenced::new);
            tx.table(RunTable.class).addSteps(run.tenant, run.id, unsaved);
            announce(tx, unsaved);
            queue.leave(tx, row, ending);
            tx.complete(task);
        });
    }

    private void announce(Tx tx, List<StepRow> saved) {
        tx.afterCommit(() -> saved.forEach(step -> listeners.stepFinished(run, step)));
    }
}
