package dev.watchpost.agent.internal;

import static dev.watchpost.agent.internal.AgentTarget.KIND;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.agent.Agents;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.store.internal.Storage;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/**
 * {@link Agents} on the catalog.
 *
 * @param checkRunnable refuses a definition that this runtime could not run
 */
public record StoredAgents(String tenant, Storage storage, Catalog catalog, Consumer<AgentDefinition> checkRunnable)
        implements Agents {
    @Override
    public List<AgentVersion> list() {
        return storage.read(tx -> tx.table(DefinitionTable.class).heads(tenant)).stream()
                .map(Head::current)
                .filter(stored -> stored.kind().equals(KIND))
                .map(StoredAgents::view)
                .toList();
    }

    @Override
    public AgentVersion get(String slug) {
        return view(head(slug).current());
    }

    @Override
    public List<AgentVersion> history(String slug) {
        List<StoredDefinition> versions =
                storage.read(tx -> tx.table(DefinitionTable.class).versions(tenant, KIND, slug));
        if (versions.isEmpty()) {
            throw new NotFoundException(KIND, slug);
        }
        return versions.stream().map(StoredAgents::view).toList();
    }

    @Override
    public AgentVersion save(AgentDefinition definition, int expectedVersion, String author) {
        checkRunnable.accept(definition);
        return view(storage.write(
                tx -> catalog.save(tx, tenant, KIND, definition.slug(), definition.toJson(), expectedVersion, author)));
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

    private Head head(String slug) {
        return storage.read(tx -> catalog.head(tx, tenant, KIND, slug));
    }

    private static AgentVersion view(StoredDefinition stored) {
        return new Version(
                AgentDefinition.fromJson(stored.body()), stored.version(), stored.author(), stored.createdAt());
    }

    private record Version(AgentDefinition definition, int version, String author, Instant createdAt)
            implements AgentVersion {}
}
