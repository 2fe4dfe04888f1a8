package dev.watchpost.run.internal.session;

import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.NodeTable;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Workers;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/**
 * Gets a run to a node that has what its agent needs.
 *
 * <p>db-scheduler gives a task to any node. One that cannot do the run leaves it at a gate, and each node looks there
 * as often as it polls, and queues what it can do. It then nearly always takes that task itself, since the node that adds
 * a task hears of it first. If no node comes, the run fails as any other does, and so stays owed.
 */
public record Handover(
        Storage storage, InstantSource clock, RunQueue queue, Catalog catalog, Needs needs, Duration pollInterval)
        implements Workers.Offers {
    /** Says what this node lacks for a version of an agent, if anything. It is never called in a transaction. */
    @FunctionalInterface
    public interface Needs {
        Optional<String> unmet(String tenant, Target target);
    }

    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final int BATCH = 200;

    /** How to leave a run that this node cannot do; empty if it can. */
    Optional<Ending> insteadOf(RunSession session) {
        RunRow run = session.run();
        return needs.unmet(run.tenant, session.target()).map(lack -> {
            if (session.unclaimed
                    || storage.read(tx -> tx.table(NodeTable.class).mayBeUp()) <= 1) {
                return Ending.failed(RunReason.MISCONFIGURED, lack);
            }
            Instant until = clock.instant().plus(PATIENCE).plus(pollInterval.multipliedBy(2));
            return Ending.setAside(RunStatus.RUNNING, "it waits for another node, since " + lack)
                    .and(tx ->
                            queue.offer(tx, queue.lock(tx, run.tenant, run.id).orElseThrow(), until));
        });
    }

    @Override
    public boolean any() {
        return !doable().isEmpty();
    }

    @Override
    public List<Task> take() {
        return doable().stream()
                .flatMap(offer -> storage
                        .write(tx -> tx.table(NodeTable.class).runsOn(offer, BATCH).stream()
                                .flatMap(id -> queue.claim(tx, offer.tenant(), id).stream())
                                .toList())
                        .stream())
                .toList();
    }

    private List<NodeTable.Offer> doable() {
        return storage.read(tx -> tx.table(NodeTable.class).offers()).stream()
                .filter(offer -> storage.read(tx -> catalog.roster(tx, offer.tenant())
                                .target(offer.agent())
                                .filter(current -> current.version() == offer.version())
                                .or(() -> catalog.version(
                                        tx, offer.tenant(), AgentTarget.KIND, offer.agent(), offer.version())))
                        .filter(target -> needs.unmet(offer.tenant(), target).isEmpty())
                        .isPresent())
                .toList();
    }
}
