package dev.watchpost.run.internal.inbox;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.internal.LogContext;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.Inbox;
import dev.watchpost.run.internal.queue.InboxTable;
import dev.watchpost.run.internal.queue.Listeners;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerTable;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Serves an agent's inbox, one batch to a task, so that agents and tenants take turns. It reads the runs that are due,
 * screens them, and in one commit ends those with nothing new and sends the rest on to wait for a worker.
 *
 * <p>Taking a batch writes nothing, so a node that dies in between leaves the rows as they were. A run that an event has
 * joined meanwhile may have something that the screen could not see, and is sent on too.
 */
public record InboxWorker(
        Storage storage,
        Timekeeper time,
        Catalog catalog,
        RunQueue queue,
        Screen screen,
        Listeners listeners,
        EndStages endStages) {
    /** What follows the end of a screened run, in the transaction that ends it. */
    public interface EndStages {
        void followScreened(Tx tx, RunRow run, Target agent);
    }

    /** @param agent null if its runs are not screened */
    private record Batch(@Nullable AgentTarget agent, List<InboxTable.Entry> entries, Instant takenAt) {}

    private static final int BATCH = 128;
    private static final int UNSCREENED_BATCH = 1_000;

    /** A run with a larger input gets a worker, which bounds a batch's memory. */
    private static final int MAX_INPUT_CHARS = 32_000;

    /** While events keep coming, so that the next batch is worth its statements. */
    private static final Duration GATHERING = Duration.ofMillis(25);

    private static final int BUSY = 4;

    public void handle(Task task) {
        String slug = task.key().strip();
        LogContext.with(task.tenant(), slug, null, () -> {
            Batch batch = storage.read(tx -> take(tx, task.tenant(), slug));
            List<String> subjects = batch.entries().stream()
                    .filter(entry -> entry.input() != null)
                    .map(entry -> requireNonNull(entry.subject()))
                    .toList();
            Screen.Result result = batch.agent() == null || subjects.isEmpty()
                    ? Screen.Result.NONE
                    : screen.of(task.tenant(), batch.agent().definition(), subjects, batch.takenAt());
            tell(storage.write(tx -> settle(tx, task, slug, batch, result)));
        });
    }

    private Batch take(Tx tx, String tenant, String slug) {
        Instant now = time.instant();
        AgentTarget agent = screened(tx, tenant, slug).orElse(null);
        return new Batch(agent, agent == null ? List.of() : due(tx, tenant, slug, now, true), now);
    }

    private Optional<AgentTarget> screened(Tx tx, String tenant, String slug) {
        return catalog.roster(tx, tenant).awake(slug).filter(screen::appliesTo).map(AgentTarget.class::cast);
    }

    private static List<InboxTable.Entry> due(Tx tx, String tenant, String slug, Instant now, boolean screened) {
        return tx.table(InboxTable.class)
                .due(tenant, slug, now, screened ? BATCH : UNSCREENED_BATCH, screened ? MAX_INPUT_CHARS : 0);
    }

    /** Gives the runs that it has ended. */
    private List<ScreenedRun> settle(Tx tx, Task task, String slug, Batch batch, Screen.Result result) {
        String tenant = task.tenant();
        queue.lockTenantBeforeNextStatement(tx, tenant);
        Inbox.lock(tx, tenant, slug);
        Roster roster = catalog.roster(tx, tenant);
        AgentTarget agent = batch.agent();
        boolean stillHolds = agent != null
                && roster.awake(slug)
                        .filter(now -> now.version() == agent.version())
                        .isPresent();
        Map<String, InboxTable.Entry> taken =
                batch.entries().stream().collect(Collectors.toMap(InboxTable.Entry::id, entry -> entry));

        Instant now = time.instant();
        List<ScreenedRun> ended = new ArrayList<>();
        List<String> onward = new ArrayList<>();
        for (InboxTable.Entry entry : due(tx, tenant, slug, batch.takenAt(), stillHolds)) {
            List<Screen.Tagged> tagged =
                    entry.input() == null ? null : result.nothingNew().get(entry.subject());
            if (agent != null && tagged != null && entry.equals(taken.get(entry.id()))) {
                ended.add(new ScreenedRun(tenant, agent, entry, tagged, batch.takenAt(), now));
            } else if (entry.input() == null
                    || (taken.containsKey(entry.id()) && !result.notReached().contains(entry.subject()))) {
                onward.add(entry.id());
            }
        }
        end(tx, tenant, ended);
        sendOn(tx, roster, tenant, slug, onward);

        boolean gathers = !time.isSimulated() && taken.size() >= BUSY && taken.size() < BATCH;
        Optional<Instant> next = tx.table(InboxTable.class)
                .nextDue(tenant, slug)
                .map(due -> Timekeeper.later(due, gathers ? batch.takenAt().plus(GATHERING) : now));
        tx.complete(task);
        // Whichever task the timer names, it need not come before the next run is due.
        tx.table(TimerTable.class)
                .lockTimer(tenant, Task.Kind.INBOX, slug, "")
                .ifPresent(timer -> timer.reset(tx, next.orElse(null)));
        return ended;
    }

    private void end(Tx tx, String tenant, List<ScreenedRun> runs) {
        for (List<ScreenedRun> alike : runs.stream()
                .collect(Collectors.groupingBy(run -> run.tagged().size()))
                .values()) {
            tx.table(InboxTable.class)
                    .finish(
                            alike.stream().map(run -> run.entry().id()).toList(),
                            alike.get(0).finished(),
                            alike.get(0).step());
        }
        tx.table(TrailTable.class)
                .add(tenant, runs.stream().flatMap(ScreenedRun::trail).toList());
        runs.forEach(run -> endStages.followScreened(tx, run.finished(), run.agent()));
    }

    private void sendOn(Tx tx, Roster roster, String tenant, String slug, List<String> ids) {
        if (ids.isEmpty()) {
            return;
        }
        tx.table(InboxTable.class).moveToGate(tenant, ids);
        Optional<String> renamed = roster.target(slug).isPresent()
                ? Optional.empty()
                : tx.table(DefinitionTable.class).renamedTo(tenant, slug);
        if (roster.target(slug).isPresent()) {
            queue.fillPlaces(tx, tenant, slug);
        } else if (renamed.isPresent()) {
            // The event came as its agent was being renamed.
            ids.forEach(id -> tx.table(RunTable.class).reassign(tenant, id, renamed.get()));
            queue.fillPlaces(tx, tenant, renamed.get());
        } else {
            // The event came as its agent was being deleted.
            ids.forEach(id -> queue.cancel(tx, tenant, id, Ending.cancelled(RunReason.PAUSED, "the agent is deleted")));
        }
    }

    /** Listeners hear of each run what they would have from a worker, on one thread and with none of them in between. */
    private void tell(List<ScreenedRun> runs) {
        if (!runs.isEmpty()) {
            listeners.onOneThread(() -> runs.forEach(run -> {
                RunRow started = run.started();
                LogContext.with(started.tenant, started.agent, started.id, () -> {
                    Runnable released = listeners.runStarted(started);
                    listeners.stepFinished(started, run.step());
                    listeners.runFinished(run.finished());
                    released.run();
                });
            }));
        }
    }
}
