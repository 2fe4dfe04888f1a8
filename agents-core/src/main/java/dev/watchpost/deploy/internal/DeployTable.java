package dev.watchpost.deploy.internal;

import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The store's current release, and each tenant's imports. */
public interface DeployTable {
    Optional<CurrentRelease> current();

    void save(CurrentRelease release);

    List<Import> imports(String tenant);

    void save(String tenant, Import imported);

    /** The built-in ledger's tags of the key's tenant, in order and from after the key. */
    List<Map.Entry<TagKey, Claim>> claims(TagKey after, int limit);

    /** The tags of the latest alerts that were posted, apart from those re-armed since and those that the host has asked to forget. */
    List<TagKey> postedTags(String tenant, int limit);
}
