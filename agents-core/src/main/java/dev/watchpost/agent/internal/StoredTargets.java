package dev.watchpost.agent.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import java.util.List;

/**
 * What operators do alike with a tenant's agents and with its workflows.
 *
 * @param <V> one version, as a host sees it
 */
public abstract class StoredTargets<V> {
    protected final String tenant;
    protected final Storage storage;
    protected final Catalog catalog;
    private final String kind;
    private final Audit audit;

    protected StoredTargets(String kind, String tenant, Audit audit, Storage storage, Catalog catalog) {
        this.audit = audit;
        this.kind = kind;
        this.tenant = tenant;
        this.storage = storage;
        this.catalog = catalog;
    }

    protected abstract V view(StoredDefinition stored);

    /** See {@link StoredDefinition#code}. */
    protected String codeOnThisNode(String slug) {
        return "";
    }

    public List<V> list() {
        return storage.read(tx -> tx.table(DefinitionTable.class).heads(tenant)).stream()
                .map(Head::current)
                .filter(stored -> stored.kind().equals(kind))
                .map(this::view)
                .toList();
    }

    public V get(String slug) {
        return view(head(slug).current());
    }

    public List<V> history(String slug) {
        List<StoredDefinition> versions =
                storage.read(tx -> tx.table(DefinitionTable.class).versions(tenant, kind, slug));
        if (versions.isEmpty()) {
            throw new NotFoundException(kind, slug);
        }
        return versions.stream().map(this::view).toList();
    }

    public void pause(String slug) {
        setPaused(slug, true);
    }

    public void resume(String slug) {
        setPaused(slug, false);
    }

    public boolean isPausedByOperator(String slug) {
        return head(slug).paused();
    }

    public void delete(String slug, String author) {
        storage.change(tx -> {
            catalog.delete(tx, tenant, kind, slug, author);
            audit.by(author).record(tx, "deleted " + kind, slug, slug);
        });
    }

    protected V store(Tx tx, String slug, JsonNode body, int expectedVersion, String author) {
        audit.by(author).record(tx, (expectedVersion == 0 ? "created " : "edited ") + kind, slug, slug);
        return view(catalog.save(tx, tenant, kind, slug, body, expectedVersion, author, codeOnThisNode(slug)));
    }

    private void setPaused(String slug, boolean paused) {
        storage.change(tx -> {
            catalog.setPaused(tx, tenant, kind, slug, paused);
            audit.record(tx, (paused ? "paused " : "resumed ") + kind, slug, slug);
        });
    }

    private Head head(String slug) {
        return storage.read(tx -> catalog.head(tx, tenant, kind, slug));
    }
}
