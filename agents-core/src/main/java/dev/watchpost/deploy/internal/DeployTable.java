package dev.watchpost.deploy.internal;

import java.util.List;
import java.util.Optional;

/** The store's current release, and each tenant's imports. */
public interface DeployTable {
    /** Counts the start of a node. The count orders nodes without their clocks. */
    long nextStart();

    Optional<CurrentRelease> current();

    void save(CurrentRelease release);

    List<Import> imports(String tenant);

    void save(String tenant, Import imported);
}
