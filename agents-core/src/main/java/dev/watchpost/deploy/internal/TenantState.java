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
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    /** The slug whose state a file takes over: one that it names, or on the way back one that has replaced it. */
    Optional<String> predecessor(Release.File file, Release release) {
        if (heads.containsKey(file.slug()) || !file.kind().equals(AgentTarget.KIND)) {
            return Optional.empty();
        }
        return Stream.concat(Stream.of(file.slug()), file.renamedFrom().stream())
                .map(this::latestSlug)
                .filter(old -> !release.has(old)
                        && !history.apply(AgentTarget.KIND, old).isEmpty())
                .findFirst();
    }

    private String latestSlug(String slug) {
        Import last = imports.get(slug);
        // Each rename ends on a slug that is not renamed, so there is no circle.
        return last != null && last.state() == Import.State.RENAMED && !heads.containsKey(slug)
                ? latestSlug(last.renamedTo())
                : slug;
    }

    /** What the rename will leave under its new slug. */
    TenantState after(Rename rename) {
        UnaryOperator<StoredDefinition> moved = old -> new StoredDefinition(
                tenant,
                old.kind(),
                rename.to(),
                old.version(),
                rename.inAgent(old.body()),
                old.author(),
                old.createdAt(),
                old.code());
        return new TenantState(
                tenant,
                Optional.ofNullable(heads.get(rename.from()))
                        .map(head -> Map.of(rename.to(), new Head(moved.apply(head.current()), null, head.paused())))
                        .orElse(Map.of()),
                lastImport(AgentTarget.KIND, rename.from())
                        .map(last -> Map.of(
                                rename.to(),
                                new Import(last.kind(), rename.to(), rename.inAgent(last.body()), last.state(), "")))
                        .orElse(Map.of()),
                (kind, slug) ->
                        history.apply(kind, rename.from()).stream().map(moved).toList());
    }

    /** Format 1 kept no imports, but stored each file as it was. */
    Optional<Import> lastImport(String kind, String slug) {
        return Optional.ofNullable(imports.get(slug))
                .filter(last -> last.kind().equals(kind) && last.state() != Import.State.RENAMED)
                .or(() -> history.apply(kind, slug).stream()
                        .filter(version -> version.author().equals(Catalog.DEPLOY))
                        .findFirst()
                        .map(version -> new Import(kind, slug, version.body(), Import.State.PRESENT, "")));
    }
}
