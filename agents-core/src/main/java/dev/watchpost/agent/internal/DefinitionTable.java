package dev.watchpost.agent.internal;

import java.util.List;
import java.util.Optional;

/** Tenants and their documents. A tenant's revision rises with each change to any of them. */
public interface DefinitionTable {
    List<String> tenants();

    /** 0 for a tenant that is not stored. */
    long revision(String tenant);

    void saveRevision(String tenant, long revision);

    List<Head> heads(String tenant);

    Optional<Head> head(String tenant, String kind, String slug);

    void save(Head head);

    void deleteHead(String tenant, String kind, String slug);

    void addVersion(StoredDefinition definition, long revision);

    /** Sets the code of the versions that do not say. */
    void noteCode(String tenant, String kind, String slug, String code);

    Optional<StoredDefinition> version(String tenant, String kind, String slug, int version);

    /** The slug that took over when an agent was renamed. */
    Optional<String> renamedTo(String tenant, String slug);

    /** 0 if there has never been one. */
    int lastVersion(String tenant, String kind, String slug);

    /** Newest first, deletions left out. */
    List<StoredDefinition> versions(String tenant, String kind, String slug);

    /** The documents that were current at a revision. */
    List<StoredDefinition> asOf(String tenant, long revision);
}
