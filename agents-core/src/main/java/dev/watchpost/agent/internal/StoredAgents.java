package dev.watchpost.agent.internal;

import static dev.watchpost.agent.internal.AgentTarget.KIND;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.agent.Agents;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Storage;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;

/** {@link Agents} on the catalog. */
public final class StoredAgents extends StoredTargets<AgentVersion> implements Agents {
    private final Consumer<AgentDefinition> checkRunnable;
    private final Map<String, String> code;

    /**
     * @param checkRunnable refuses a definition that this runtime could not run
     * @param code by slug, what code this runtime has
     */
    public StoredAgents(
            String tenant,
            Audit audit,
            Storage storage,
            Catalog catalog,
            Consumer<AgentDefinition> checkRunnable,
            Map<String, String> code) {
        super(KIND, tenant, audit, storage, catalog);
        this.checkRunnable = checkRunnable;
        this.code = code;
    }

    @Override
    public AgentVersion save(AgentDefinition definition, int expectedVersion, String author) {
        checkRunnable.accept(definition);
        return storage.write(tx -> store(tx, definition.slug(), definition.toJson(), expectedVersion, author));
    }

    @Override
    public boolean isWrittenInJava(String slug) {
        return codeOnThisNode(slug).equals(StoredDefinition.JAVA)
                || storage.read(tx -> tx.table(DefinitionTable.class).head(tenant, KIND, slug))
                        .filter(head ->
                                StoredDefinition.JAVA.equals(head.current().code()))
                        .isPresent();
    }

    @Override
    protected String codeOnThisNode(String slug) {
        return code.getOrDefault(slug, "");
    }

    @Override
    protected AgentVersion view(StoredDefinition stored) {
        return new Version(
                AgentDefinition.fromJson(stored.body()), stored.version(), stored.author(), stored.createdAt());
    }

    private record Version(AgentDefinition definition, int version, String author, Instant createdAt)
            implements AgentVersion {}
}
