package dev.watchpost.workflow.internal;

import static dev.watchpost.workflow.internal.WorkflowTarget.KIND;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.agent.internal.Head;
import dev.watchpost.agent.internal.StoredDefinition;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.error.Problem;
import dev.watchpost.run.internal.RunRow;
import dev.watchpost.run.internal.RunTable;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowRun;
import dev.watchpost.workflow.WorkflowVersion;
import dev.watchpost.workflow.Workflows;
import java.time.Instant;
import java.util.List;

/** {@link Workflows} on the catalog. */
public record StoredWorkflows(String tenant, Storage storage, Catalog catalog, WorkflowNeeds needs)
        implements Workflows {
    @Override
    public List<WorkflowVersion> list() {
        return storage.read(tx -> tx.table(DefinitionTable.class).heads(tenant)).stream()
                .map(Head::current)
                .filter(stored -> stored.kind().equals(KIND))
                .map(StoredWorkflows::view)
                .toList();
    }

    @Override
    public WorkflowVersion get(String slug) {
        return view(head(slug).current());
    }

    @Override
    public List<WorkflowVersion> history(String slug) {
        List<StoredDefinition> versions =
                storage.read(tx -> tx.table(DefinitionTable.class).versions(tenant, KIND, slug));
        if (versions.isEmpty()) {
            throw new NotFoundException(KIND, slug);
        }
        return versions.stream().map(StoredWorkflows::view).toList();
    }

    @Override
    public WorkflowVersion save(WorkflowDefinition definition, int expectedVersion, String author) {
        return view(storage.write(tx -> {
            List<AgentDefinition> agents = catalog.roster(tx, tenant).targets().stream()
                    .filter(AgentTarget.class::isInstance)
                    .map(agent -> ((AgentTarget) agent).definition())
                    .toList();
            List<Problem> problems = needs.problems(definition, agents);
            if (!problems.isEmpty()) {
                throw new InvalidInputException(problems);
            }
            return catalog.save(tx, tenant, KIND, definition.slug(), definition.toJson(), expectedVersion, author);
        }));
    }

    @Override
    public void pause(String slug) {
        storage.change(tx -> catalog.setPaused(tx, tenant, KIND, slug, true));
    }

    @Override
    public void resume(String slug) {
        storage.change(tx -> catalog.setPaused(tx, tenant, KIND, slug, false));
    }

    @Override
    public boolean isPausedByOperator(String slug) {
        return head(slug).paused();
    }

    @Override
    public void delete(String slug, String author) {
        storage.change(tx -> catalog.delete(tx, tenant, KIND, slug, author));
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

    private Head head(String slug) {
        return storage.read(tx -> catalog.head(tx, tenant, KIND, slug));
    }

    private static WorkflowVersion view(StoredDefinition stored) {
        return new Version(
                WorkflowDefinition.fromJson(stored.body()), stored.version(), stored.author(), stored.createdAt());
    }

    private record Version(WorkflowDefinition definition, int version, String author, Instant createdAt)
            implements WorkflowVersion {}
}
