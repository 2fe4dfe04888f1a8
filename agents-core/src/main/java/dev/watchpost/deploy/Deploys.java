package dev.watchpost.deploy;

/**
 * Brings a runtime's files into the store, for all tenants. Its files are the agents, workflows and system skills that
 * its builder was given. Thread-safe. Hosts use this; they do not implement it.
 */
public interface Deploys {
    /**
     * What {@link #apply} would do, found without changing anything. It may be called before the runtime has started. It
     * runs each new or changed watch query once for each tenant.
     *
     * @throws dev.watchpost.error.WatchpostException if the store has yet to be migrated from an earlier format
     */
    DeployPlan plan();

    /**
     * Deploys the files, unless the store has newer ones, and gives what was done. {@code start()} does this unless the
     * builder said {@code deployOnStart(false)}. It is safe to repeat.
     *
     * @throws IllegalStateException if the runtime has not started
     */
    DeployPlan apply();

    /**
     * Deploys the files even though the store has newer ones. Nodes of the release that they replace no longer deploy
     * when they start.
     *
     * @param author for the audit record
     * @throws IllegalStateException if the runtime has not started
     */
    DeployPlan rollBack(String author);

    /**
     * Whether no tenant has an agent or workflow yet. Events would then wake nothing, and a deploy can harm nothing, so a
     * host that deploys late should not wait.
     *
     * @throws IllegalStateException if the runtime has not started
     */
    boolean storeIsEmpty();

    /**
     * Copies the built-in ledger's tags to the one that the builder was given, and gives how many that lacked. Call it
     * before {@code start()} when a host first brings its own; it opens and migrates the store. It is safe to repeat, but
     * brings back any tag that was dropped from the host's ledger since.
     *
     * @throws dev.watchpost.error.InvalidInputException if the builder was given no ledger
     */
    long copyTagsToLedger();
}
