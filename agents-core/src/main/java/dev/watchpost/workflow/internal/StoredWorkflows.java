package dev.watchpost.workflow.internal;

import static dev.watchpost.workflow.internal.WorkflowTarget.KIND;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.StoredDefinition;
import dev.watchpost.agent.internal.StoredTargets;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.error.Problem;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowRun;
import dev.watchpost.workflow.WorkflowVersion;
import dev.watchpost.workflow.Workflows;
import java.time.Instant;
import java.util.List;

/** {@link Workflows} on the catalog. */
public final class StoredWorkflows extends StoredTargets<WorkflowVersion> implements Workflows {
    private final WorkflowNeeds needs;

    public StoredWorkflows(String tenant, Audit audit, Storage storage, Catalog catalog, WorkflowNeeds needs) {
        super(KIND, tenant, audit, storage, catalog);
        this.needs = needs;
    }

    @Override
    public WorkflowVersion save(WorkflowDefinition definition, int expectedVersion, String author) {
        return storage.write(tx -> {
            check(tx, definition);
            return store(tx, definition.slug(), definition.toJson(), expectedVersion, author);
        });
    }

    /** Throws what {@link #save} would for the definition. */
    public void check(WorkflowDefinition definition) {
        storage.read(tx -> {
            check(tx, definition);
            return true;
        });
    }

    private void check(Tx tx, WorkflowDefinition definition) {
        List<AgentDefinition> agents = catalog.roster(tx, tenant).targets().stream()
                .filter(AgentTarget.class::isInstance)
                .map(agent -> ((AgentTarget) agent).definition())
                .toList();
        List<Problem> problems = needs.problems(definition, agents);
        if (!problems.isEmpty()) {
            throw new InvalidInputException(problems);
        }
    }

    @Override
    public WorkflowRun run(String runId) {
        return storage.read(tx -> {
            RunRow run = tx.table(RunTable.class)
                    .find(tenant, runId)
                    .filter(found -> found.kind.equals(KIND))
                    .orElseThrow(() -> new NotFoundException("workflow run", runId));
            return WorkflowRunView.read(tx, run, WorkflowTarget.of(tx, catalog, run));
        });
    }

    @Override
    protected WorkflowVersion view(StoredDefinition stored) {
        return new Version(
                WorkflowDefinition.fromJson(stored.body()), stored.version(), stored.author(), stored.createdAt());
    }

    private record Version(WorkflowDefinition definition, int version, String author, Instant createdAt)
            implements WorkflowVersion {}
}
