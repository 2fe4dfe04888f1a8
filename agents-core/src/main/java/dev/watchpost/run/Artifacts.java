package dev.watchpost.run;

import dev.watchpost.error.NotFoundException;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;

/** One tenant's artifacts. Thread-safe. Hosts use this; they do not implement it. */
public interface Artifacts {
    /**
     * An artifact as it is now.
     *
     * @throws NotFoundException if the tenant has no such artifact
     */
    Artifact get(String id);

    /** The matching artifacts, newest first. They can be filtered by agent, run, subject and state. */
    Page<Artifact> list(Query query);
}
