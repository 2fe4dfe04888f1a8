package dev.watchpost.deploy.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.agent.internal.Head;
import dev.watchpost.alert.internal.episode.Rearming;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.queue.Inbox;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.TimerTable;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.workflow.internal.WorkflowTarget;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/**
 * Gives one tenant's agent another slug, as if it had always had it. That makes no new version, so the rows that it has
 * declined stay declined.
 */
record Rename(String tenant, String from, String to) {
    /** In the transaction of the deploy, which holds the tenant's lock on the catalog. */
    void apply(Tx tx, Catalog catalog, RunQueue queue, Instant now) {
        queue.lockTenant(tx, tenant);
        Inbox.lock(tx, tenant, from);
        // A worker knows its run's agent by the old slug, and would tag under it.
        tx.table(RunTable.class)
                .ids(tenant, from, EnumSet.of(RunStatus.RUNNING))
                .forEach(id -> queue.restart(tx, tenant, id, "its agent was renamed"));
        moveTimers(tx);
        RenameTable table = tx.table(RenameTable.class);
        // What a deleted namesake left behind steps aside, under a name that is no slug.
        table.move(tenant, to, to + ":" + Ids.next(now));
        table.move(tenant, from, to);
        DefinitionTable definitions = tx.table(DefinitionTable.class);
        definitions
                .versions(tenant, AgentTarget.KIND, to)
                .forEach(version -> table.rewrite(version, inAgent(version.body())));
        // A workflow's run keeps to the version that it began with, which must still find its steps' agents.
        definitions.heads(tenant).stream()
                .map(Head::current)
                .filter(current -> current.kind().equals(WorkflowTarget.KIND))
                .flatMap(current -> definitions.versions(tenant, current.kind(), current.slug()).stream())
                .forEach(version -> table.rewrite(version, inWorkflow(version.body())));
        tx.table(DeployTable.class)
                .save(tenant, new Import(AgentTarget.KIND, from, NullNode.getInstance(), Import.State.RENAMED, to));
        catalog.rewritten(tx, tenant);
    }

    /** Each keeps its time, so that a slot which is due is not lost. */
    private void moveTimers(Tx tx) {
        for (Task.Kind kind : Task.Kind.values()) {
            List<TimerRow> timers = tx.table(TimerTable.class).lockTimers(tenant, kind, from);
            TimerRow.reconcile(tx, tenant, kind, from, List.of());
            for (TimerRow old : timers) {
                TimerRow moved = new TimerRow(tenant, kind, to, old.trigger(), old.spec(), old.dueAt(), null);
                if (old.taskId() == null) {
                    moved.save(tx, old.dueAt(), null);
                } else {
                    moved.set(tx, old.dueAt());
                }
            }
        }
    }

    JsonNode inAgent(JsonNode body) {
        ObjectNode renamed = body.<ObjectNode>deepCopy().put("id", to);
        // The name is the slug by default.
        return replace(renamed, "name");
    }

    private JsonNode inWorkflow(JsonNode body) {
        JsonNode renamed = body.deepCopy();
        renamed.path("steps").forEach(step -> replace(replace((ObjectNode) step, "agent"), "compensate"));
        return renamed;
    }

    private ObjectNode replace(ObjectNode object, String field) {
        return object.path(field).asText().equals(from) ? object.put(field, to) : object;
    }

    /** A baseline holds its tags under its agent's name. */
    String inOwner(String owner, boolean shadow) {
        return owner.equals(Rearming.baselineOwner(ShadowNames.of(from, shadow)))
                ? Rearming.baselineOwner(ShadowNames.of(to, shadow))
                : owner;
    }

    /** The tag as it is after the rename; empty if it is another agent's. */
    Optional<String> inTag(String stored) {
        boolean shadow = ShadowNames.isShadow(stored);
        String prefix = ShadowNames.of(from, shadow) + "/";
        return stored.startsWith(prefix)
                ? Optional.of(ShadowNames.of(to, shadow) + "/" + stored.substring(prefix.length()))
                : Optional.empty();
    }
}
