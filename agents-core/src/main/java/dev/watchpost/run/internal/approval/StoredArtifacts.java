package dev.watchpost.run.internal.approval;

import dev.watchpost.error.NotFoundException;
import dev.watchpost.run.Artifact;
import dev.watchpost.run.Artifacts;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Storage;

/** {@link Artifacts} on the store. */
public record StoredArtifacts(String tenant, Storage storage) implements Artifacts {
    @Override
    public Artifact get(String id) {
        return storage.read(tx -> tx.table(ArtifactTable.class).find(tenant, id))
                .orElseThrow(() -> new NotFoundException("artifact", id));
    }

    @Override
    public Page<Artifact> list(Query query) {
        return storage.read(tx -> tx.table(ArtifactTable.class).list(tenant, query))
                .map(row -> row);
    }
}
