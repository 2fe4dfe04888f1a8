package dev.watchpost;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.agent.internal.Head;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.StoredDefinition;
import dev.watchpost.crew.internal.WeeklyDigest;
import dev.watchpost.dispatch.retention.Retention;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives tenants the documents that the host passed to the builder. */
record Deployment(
        Storage storage,
        Catalog catalog,
        Retention retention,
        WeeklyDigest digest,
        List<String> declaredTenants,
        List<Document> documents) {
    record Document(String kind, String slug, JsonNode body) {}

    private static final Logger LOG = LoggerFactory.getLogger(AgentRuntime.class);

    /** The tenants that the host declared, and those that the store knows. */
    Set<String> tenants() {
        Set<String> tenants = new LinkedHashSet<>(declaredTenants);
        tenants.addAll(storage.read(tx -> tx.table(DefinitionTable.class).tenants()));
        return tenants;
    }

    void deployTo(String tenant) {
        List<Head> heads = storage.write(tx -> {
            deployIn(tx, tenant);
            return tx.table(DefinitionTable.class).heads(tenant);
        });
        for (Head head : heads) {
            StoredDefinition stored = head.current();
            boolean deployed = documents.stream()
                    .anyMatch(document -> document.kind().equals(stored.kind())
                            && document.slug().equals(stored.slug()));
            if (head.importedHash() != null && !deployed) {
                LOG.warn(
                        "The file of {} '{}' is gone, but tenant {} still has it. Delete or pause it if it should stop.",
                        stored.kind(),
                        stored.slug(),
                        tenant);
            }
        }
    }

    /** An event may reach a tenant that is not stored: through a host's transaction, or after an erasure elsewhere. */
    Roster roster(Tx tx, String tenant) {
        Roster roster = catalog.roster(tx, tenant);
        if (roster.revision() > 0) {
            return roster;
        }
        deployIn(tx, tenant);
        return catalog.roster(tx, tenant);
    }

    private void deployIn(Tx tx, String tenant) {
        catalog.admit(tx, tenant);
        retention.admit(tx, tenant);
        digest.admit(tx, tenant);
        documents.forEach(document -> catalog.deploy(tx, tenant, document.kind(), document.slug(), document.body()));
    }
}
