package dev.watchpost;

import dev.watchpost.deploy.Deploys;
import dev.watchpost.dispatch.health.BacklogTable;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.feedback.Precision;
import dev.watchpost.feedback.internal.Counts;
import dev.watchpost.feedback.internal.FeedbackTable;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.store.internal.Workers;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One runtime's life: built, started, closed. */
final class Node {
    private enum State {
        NEW,
        STARTED,
        CLOSED
    }

    /** Leaves room within the two seconds that a caller is promised. */
    private static final Duration HEALTH_LIMIT = Duration.ofMillis(1_800);

    private static final Duration RECENT = Duration.ofDays(30);

    private final Wiring parts;
    private final Set<String> admitted = ConcurrentHashMap.newKeySet();
    private volatile State state = State.NEW;
    private @Nullable Workers workers;

    Node(Wiring parts) {
        this.parts = parts;
    }

    synchronized void start() {
        if (state == State.CLOSED) {
            throw new IllegalStateException("the runtime has been closed; build another");
        }
        if (state == State.STARTED) {
            return;
        }
        parts.storage.open(parts.time, parts.workerOptions.lease());
        try {
            admitted.addAll(parts.deployer.start(parts.deploysOnStart));
            if (parts.workerOptions.runThreads() > 0) {
                parts.ledgerSwitch.check(admitted);
                admitted.forEach(tenant -> parts.retries.nodeStarted(tenant, parts.handover.needs()));
            }
            // Before the workers, whose first task may call back into the runtime.
            state = State.STARTED;
            workers = parts.storage.startWorkers(parts.workerOptions, parts.clock, parts::handle);
            workers.watch(parts.handover);
        } catch (RuntimeException e) {
            state = State.NEW;
            parts.deployer.stop();
            parts.storage.release();
            throw e;
        }
    }

    synchronized void close() {
        state = State.CLOSED;
        if (workers != null) {
            workers.stop();
            workers = null;
            parts.deployer.stop();
            parts.storage.release();
        }
        parts.watchdog.stop();
        parts.time.deadlines().stop();
    }

    /** The parts, once the tenant is ready to be served by them. */
    Wiring serving(String tenant) {
        checkStarted();
        if (!admitted.contains(tenant)) {
            parts.deployer.admit(tenant);
            admitted.add(tenant);
        }
        return parts;
    }

    Deploys deploys() {
        return new NodeDeploys(this, parts);
    }

    /** The parts, whatever the store has of a tenant so far. */
    Wiring started() {
        checkStarted();
        return parts;
    }

    void erase(String tenant, String author) {
        checkStarted();
        parts.erasure.eraseTenant(tenant, author);
        parts.skills.forgetTenant(tenant);
        admitted.remove(tenant);
    }

    boolean hasOperatorChannel() {
        return parts.hasOperatorChannel;
    }

    Health health() {
        Deadlines deadlines = parts.time.deadlines();
        try {
            checkStarted();
            BacklogTable.Backlog backlog = deadlines.onOwnThread(
                    "the store",
                    "health",
                    HEALTH_LIMIT,
                    () -> parts.storage.read(tx -> {
                        tx.table(BacklogTable.class).tryWriting();
                        return backlog(tx);
                    }));
            return Health.of(backlog, deadlines.abandonedThreads());
        } catch (StoreUnavailableException | CallFailed e) {
            return Health.down(String.valueOf(e.getMessage()), deadlines.abandonedThreads());
        }
    }

    Map<String, Precision> recentPrecision() {
        Instant since = parts.time.instant().minus(RECENT);
        try {
            return state == State.STARTED
                    ? parts.storage.read(tx -> Counts.ofAllTenants(tx.table(FeedbackTable.class), since))
                    : Map.of();
        } catch (StoreUnavailableException e) {
            // health() reports the outage.
            return Map.of();
        }
    }

    boolean awaitIdle(Duration timeout) {
        checkStarted();
        return parts.time.await(timeout, () -> {
            try {
                Health health = Health.of(parts.storage.read(this::backlog), 0);
                return health.queueDepth() + health.runningRuns() == 0;
            } catch (StoreUnavailableException e) {
                return false;
            }
        });
    }

    private BacklogTable.Backlog backlog(Tx tx) {
        return tx.table(BacklogTable.class).backlog(parts.time.instant());
    }

    void checkStarted() {
        if (state == State.NEW) {
            throw new IllegalStateException("the runtime has not been started");
        }
        if (state == State.CLOSED) {
            throw new StoreUnavailableException("the runtime is shutting down", null);
        }
    }
}
