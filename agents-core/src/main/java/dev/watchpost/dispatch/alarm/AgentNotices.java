package dev.watchpost.dispatch.alarm;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.store.internal.Tx;

/** Sends news of an agent or workflow to the operators' channel, or else to its own. */
public record AgentNotices(Catalog catalog, Outbox outbox) {
    public void tell(Tx tx, String tenant, String agent, String news, String detail) {
        String channel = catalog.roster(tx, tenant)
                .target(agent)
                .flatMap(Target::channel)
                .orElse(null);
        outbox.tellOperator(tx, tenant, agent, channel, agent + " " + news, detail);
    }
}
