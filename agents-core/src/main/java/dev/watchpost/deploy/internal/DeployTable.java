package dev.watchpost.deploy.internal;

import java.util.List;
import java.util.Optional;

/** The store's current release, and each tenant's imports. */
public interface DeployTable {
    Optional<CurrentRelease> current();

    void save(CurrentRelease release);

    List<Import> imports(String tenant);

    void save(String tenant, Import imported);
}
