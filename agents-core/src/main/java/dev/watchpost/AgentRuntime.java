package dev.watchpost;

import dev.watchpost.deploy.Deploys;
import dev.watchpost.dispatch.retention.Erasure;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.feedback.Precision;
import dev.watchpost.internal.Tenants;
import dev.watchpost.operations.AuditEntry;
import dev.watchpost.operations.internal.OperationsTable;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.LoggerFactory;

/**
 * Runs agents: wakes them on schedules and events, and delivers their alerts once. Start one in each copy of the host
 * application; copies that share a PostgreSQL store share the work. Thread-safe.
 *
 * <p>Its inherited methods act for the default tenant. For another, use {@link #tenant(String)}.
 */
public final class AgentRuntime extends TenantScope implements AutoCloseable {
    private final Node node;
    private final AtomicBoolean warned = new AtomicBoolean();

    AgentRuntime(Node node) {
        super(node, Tenants.DEFAULT);
        this.node = node;
    }

    /** Starts describing a runtime. */
    public static RuntimeBuilder builder() {
        return new RuntimeBuilder();
    }

    /**
     * Opens and migrates the store, {@linkplain Deploys#apply deploys} the files unless the builder said otherwise, and
     * starts the workers. Until then no thread runs, and only {@link #deploys} touches the store. A second call does nothing.
     *
     * @throws StoreUnavailableException if the store cannot be reached; it may be called again
     * @throws IllegalStateException if the runtime has been closed
     */
    public void start() {
        node.start();
        if (!node.hasOperatorChannel() && !warned.getAndSet(true)) {
            LoggerFactory.getLogger(AgentRuntime.class)
                    .warn(
                            "There is no operatorChannel, so only health() will show parked work and undelivered messages");
        }
    }

    /** Another tenant's scope. Its first use stores the tenant, and gives it the agents that were last deployed. */
    public TenantScope tenant(String id) {
        return new TenantScope(node, id);
    }

    /** Plans and applies deploys of the builder's files, for all tenants. */
    public Deploys deploys() {
        return node.deploys();
    }

    /** The erasures of whole tenants that had a named author, newest first, each with the tenant's id as its target. */
    public Page<AuditEntry> erasedTenants(Query query) {
        return node.started().storage.read(tx -> tx.table(OperationsTable.class).audit(Erasure.WHOLE_STORE, query));
    }

    /** How the store and the queue are. It answers within two seconds, and a store that is down is reported, not thrown. */
    public Health health() {
        return node.health();
    }

    /**
     * For metrics: by slug, each agent's precision on the alerts of the last 30 days, with all tenants together and no
     * cost. It is one query. Empty while the runtime is not running or the store is down.
     */
    public Map<String, Precision> recentPrecision() {
        return node.recentPrecision();
    }

    /**
     * Waits until no run is queued or at work and no message is on its way, on any node, and says whether that came in
     * time. Runs that wait for a person, retries that are not due yet, and parked messages do not count. On a store
     * that does not answer, it overruns its time by at most a second. On a simulated clock this advances the clock.
     */
    public boolean awaitIdle(Duration timeout) {
        return node.awaitIdle(timeout);
    }

    /**
     * Stops taking events, lets running work finish until the drain time is up, and ends its heartbeats last. What is
     * cut off or still queued stays in the store, for another node or the next start. A second call does nothing.
     */
    @Override
    public void close() {
        node.close();
    }
}
