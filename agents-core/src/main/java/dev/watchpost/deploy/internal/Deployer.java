package dev.watchpost.deploy.internal;

import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.deploy.DeployPlan;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.run.internal.queue.NodeTable;
import dev.watchpost.skill.internal.Seeding;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One node's part in deploys.
 *
 * <p>A deploy first makes the node's release the store's, and then brings each tenant up to it in a transaction of its
 * own. Tenants are only ever given the store's release, never the node's, so an old node cannot undo a deploy, and any
 * node finishes one that was cut off. A tenant's lock on the catalog comes before the lock on the release.
 */
public final class Deployer {
    private static final Logger LOG = LoggerFactory.getLogger(Deployer.class);
    private static final String LOCK = "release";

    private final Storage storage;
    private final Release own;
    private final List<String> declaredTenants;
    private final Seeding skills;
    private final TenantDeploy tenantDeploy;
    private final BacklogCounter backlog;
    private final HostStores hostStores;
    private final BiConsumer<Tx, String> setTimers;

    /** A node that has yet to start will be the latest to have. */
    private volatile long start = Long.MAX_VALUE;

    private volatile boolean applied;

    /** @param setTimers sets those of a tenant's timers that belong to no agent */
    public Deployer(
            Storage storage,
            Release own,
            List<String> declaredTenants,
            Seeding skills,
            TenantDeploy tenantDeploy,
            BacklogCounter backlog,
            HostStores hostStores,
            BiConsumer<Tx, String> setTimers) {
        this.storage = storage;
        this.own = own;
        this.declaredTenants = declaredTenants;
        this.skills = skills;
        this.tenantDeploy = tenantDeploy;
        this.backlog = backlog;
        this.hostStores = hostStores;
        this.setTimers = setTimers;
    }

    /** Gives the tenants that are now ready to be served. */
    public Set<String> start(boolean deploy) {
        start = storage.write(tx -> tx.table(NodeTable.class).started());
        Set<String> tenants = tenants();
        if (!deploy || apply().heldBack().isPresent()) {
            tenants.forEach(this::admit);
        }
        return tenants;
    }

    public void stop() {
        if (start == Long.MAX_VALUE) {
            return;
        }
        start = Long.MAX_VALUE;
        try {
            storage.change(tx -> tx.table(NodeTable.class).stopped());
        } catch (StoreUnavailableException e) {
            LOG.debug("The store will take this node for one that crashed", e);
        }
    }

    /** @param stored whether the store is open; if not, it has no tables */
    public DeployPlan plan(boolean stored) {
        if (own.isEmpty()) {
            return new Plan(Optional.empty(), List.of());
        }
        List<Step> steps = stored
                ? stepsFor(own)
                : declaredTenants.stream()
                        .flatMap(tenant -> tenantDeploy.plan(own, TenantState.empty(tenant)).stream())
                        .toList();
        return new Plan(
                stored ? storage.read(this::objection) : Optional.empty(),
                steps.stream()
                        .<DeployPlan.Change>map(step -> backlog.count(step, stored))
                        .toList());
    }

    public DeployPlan apply() {
        Optional<String> objection = storage.read(this::objection);
        if (objection.isEmpty() && !own.isEmpty()) {
            objection = offer(own, this::objection);
        }
        if (objection.isEmpty()) {
            return bringTenantsUp();
        }
        if (!own.isEmpty()) {
            LOG.warn("This node's files are not deployed: {}. To go back to them, call rollBack.", objection.get());
        }
        return new Plan(objection, List.of());
    }

    public DeployPlan rollBack(String author) {
        if (author.isBlank()) {
            throw new InvalidInputException("author", "must not be blank");
        }
        if (own.isEmpty()) {
            throw new InvalidInputException("", "this runtime has neither files nor a release number to go back to");
        }
        // From here on this node counts as the latest to have started.
        start = storage.write(tx -> {
            tx.table(NodeTable.class).stopped();
            return tx.table(NodeTable.class).started();
        });
        offer(own.asRollBackBy(author), tx -> Optional.empty());
        return bringTenantsUp();
    }

    /** Stores the tenant if it is new, and gives it the store's release. */
    public List<DeployPlan.Change> admit(String tenant) {
        return List.copyOf(hostStores.around(tx -> pendingSteps(tx, tenant), tx -> admit(tx, tenant)));
    }

    private List<Step> pendingSteps(Tx tx, String tenant) {
        return tx.table(DeployTable.class)
                .current()
                .map(current -> tenantDeploy.plan(current.release(), TenantState.read(tx, tenant)))
                .orElse(List.of());
    }

    /** An event may reach a tenant that is not stored: through a host's transaction, or after an erasure elsewhere. */
    public Roster roster(Tx tx, String tenant) {
        Roster roster = tenantDeploy.catalog().roster(tx, tenant);
        if (roster.revision() > 0) {
            return roster;
        }
        admit(tx, tenant);
        return tenantDeploy.catalog().roster(tx, tenant);
    }

    private Optional<String> objection(Tx tx) {
        return tx.table(DeployTable.class)
                .current()
                .flatMap(current ->
                        own.isEmpty() && current.highest() == 0 ? Optional.empty() : current.objectionTo(own, start));
    }

    /** Makes the release the store's, or gives the objection to that. */
    private Optional<String> offer(Release release, Function<Tx, Optional<String>> objection) {
        if (storage.read(tx -> tx.table(DeployTable.class).current())
                .filter(current -> current.release().isSameAs(release))
                .isEmpty()) {
            // A release that some tenant cannot take is refused here, before it has changed anything.
            stepsFor(release);
        }
        return storage.write(tx -> {
            tx.lock(LOCK);
            Optional<String> why = objection.apply(tx);
            DeployTable table = tx.table(DeployTable.class);
            Optional<CurrentRelease> current = table.current();
            if (why.isEmpty()
                    && current.filter(old -> old.release().isSameAs(release)).isEmpty()) {
                long highest = current.map(CurrentRelease::highest).orElse(0L);
                table.save(new CurrentRelease(release, start, Math.max(highest, release.number())));
            }
            return why;
        });
    }

    private DeployPlan bringTenantsUp() {
        skills.run();
        applied = true;
        return new Plan(
                Optional.empty(),
                tenants().stream().flatMap(tenant -> admit(tenant).stream()).toList());
    }

    private List<Step> stepsFor(Release release) {
        return tenants().stream()
                .flatMap(tenant ->
                        storage.read(tx -> tenantDeploy.plan(release, TenantState.read(tx, tenant))).stream())
                .toList();
    }

    private List<Step> admit(Tx tx, String tenant) {
        boolean isNew = tenantDeploy.catalog().admit(tx, tenant);
        if (isNew) {
            // So that a deploy either comes first, or finds this tenant in its list.
            tx.lock(LOCK);
        }
        setTimers.accept(tx, tenant);
        Optional<CurrentRelease> current = tx.table(DeployTable.class).current();
        if (current.isEmpty()) {
            return List.of();
        }
        // A new tenant has nothing to be rolled back.
        Release release =
                isNew ? current.get().release().asRollBackBy("") : current.get().release();
        if (isNew && applied && current.get().highest() == 0 && !release.pausesGone()) {
            // With nothing to say that they were retired, the builder's agents reach every tenant, as is promised.
            tenantDeploy.apply(tx, tenant, own.without(release));
        }
        return tenantDeploy.apply(tx, tenant, release);
    }

    /** Those that the host declared, and those that the store knows. */
    private Set<String> tenants() {
        Set<String> tenants = new LinkedHashSet<>(declaredTenants);
        tenants.addAll(storage.read(tx -> tx.table(DefinitionTable.class).tenants()));
        return tenants;
    }
}
