package dev.watchpost;

import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.deploy.DeployPlan;
import dev.watchpost.deploy.Deploys;

/** {@link Deploys} on a node, whose store may not be open yet. */
record NodeDeploys(Node node, Wiring parts) implements Deploys {
    @Override
    public DeployPlan plan() {
        if (!parts.storage.openAsItIs(parts.time, parts.workerOptions.lease())) {
            return parts.deployer.plan(false);
        }
        try {
            return parts.deployer.plan(true);
        } finally {
            parts.storage.release();
        }
    }

    @Override
    public DeployPlan apply() {
        node.checkStarted();
        return parts.deployer.apply();
    }

    @Override
    public DeployPlan rollBack(String author) {
        node.checkStarted();
        return parts.deployer.rollBack(author);
    }

    @Override
    public boolean storeIsEmpty() {
        node.checkStarted();
        return parts.storage.read(tx -> {
            DefinitionTable definitions = tx.table(DefinitionTable.class);
            return definitions.tenants().stream()
                    .allMatch(tenant -> definitions.heads(tenant).isEmpty());
        });
    }

    @Override
    public long copyTagsToLedger() {
        parts.storage.open(parts.time, parts.workerOptions.lease());
        try {
            return parts.ledgerSwitch.copy();
        } finally {
            parts.storage.release();
        }
    }
}
