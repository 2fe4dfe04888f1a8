package dev.watchpost.deploy.internal;

import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.agent.internal.Head;
import dev.watchpost.agent.internal.StoredDefinition;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.workflow.internal.WorkflowTarget;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What one tenant has stored of agents and workflows, by slug.
 *
 * @param history gives a kind and slug's versions, newest first; few slugs need it
 */
record TenantState(
        String tenant,
        Map<String, Head> heads,
        Map<String, Import> imports,
        BiFunction<String, String, List<StoredDefinition>> history) {
    private static final Set<String> KINDS = Set.of(AgentTarget.KIND, WorkflowTarget.KIND);

    static TenantState empty(String tenant) {
        return new TenantState(tenant, Map.of(), Map.of(), (kind, slug) -> List.of());
    }

    static TenantState read(Tx tx, String tenant) {
        DefinitionTable definitions = tx.table(DefinitionTable.class);
        Map<String, Head> heads = new LinkedHashMap<>();
        definitions.heads(tenant).stream()
                .filter(head -> KINDS.contains(head.current().kind()))
                .forEach(head -> heads.put(head.current().slug(), head));
        return new TenantState(
                tenant,
                heads,
                tx.table(DeployTable.class).imports(tenant).stream()
                        .collect(Collectors.toMap(Import::slug, Function.identity())),
                (kind, slug) -> definitions.versions(tenant, kind, slug));
    }

    /** Format 1 kept no imports, but stored each file as it was. */
    Optional<Import> lastImport(String kind, String slug) {
        return Optional.ofNullable(imports.get(slug))
                .filter(last -> last.kind().equals(kind))
                .or(() -> history.apply(kind, slug).stream()
                        .filter(version -> version.author().equals(Catalog.DEPLOY))
                        .findFirst()
                        .map(version -> new Import(kind, slug, version.body(), Import.State.PRESENT, "")));
    }
}
