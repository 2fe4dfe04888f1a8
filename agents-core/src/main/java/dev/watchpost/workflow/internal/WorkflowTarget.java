package dev.watchpost.workflow.internal;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.agent.internal.StoredDefinition;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.run.internal.approval.OwningRun;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.spend.Budget;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.workflow.WorkflowDefinition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A workflow, as something to wake. */
public record WorkflowTarget(WorkflowDefinition definition, int version) implements Target {
    public static final String KIND = OwningRun.WORKFLOW;

    public static WorkflowTarget read(StoredDefinition stored) {
        return new WorkflowTarget(WorkflowDefinition.fromJson(stored.body()), stored.version());
    }

    /** The definition that a run began with, even if it has since been changed or deleted. */
    static WorkflowDefinition of(Tx tx, Catalog catalog, RunRow run) {
        int version = run.version > 0
                ? run.version
                : tx.table(DefinitionTable.class)
                        .versions(run.tenant, KIND, run.agent)
                        .get(0)
                        .version();
        return ((WorkflowTarget) catalog.version(tx, run.tenant, KIND, run.agent, version)
                        .orElseThrow())
                .definition();
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public String slug() {
        return definition.slug();
    }

    @Override
    public List<Trigger> triggers() {
        return definition.triggers();
    }

    @Override
    public boolean isDormant() {
        return !definition.enabled();
    }

    @Override
    public Optional<String> channel() {
        return definition.channel();
    }

    @Override
    public Budget budget() {
        return definition.budget();
    }

    @Override
    public boolean employs(String agent) {
        return definition.steps().stream()
                .flatMap(step -> Stream.concat(step.agent().stream(), step.compensate().stream()))
                .anyMatch(agent::equals);
    }

    /** A workflow's run has a worker only while it queues its first step; the steps' agents have the limits. */
    @Override
    public int concurrentRuns() {
        return Integer.MAX_VALUE;
    }
}
