package dev.watchpost.deploy.internal;

import dev.watchpost.deploy.DeployPlan;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a deploy does about one slug of one tenant.
 *
 * @param before the stored definition; null if there is none
 * @param merge has the definition to store; null if the stored one stays
 * @param imported what the tenant's import becomes; null if nothing is written at all
 */
record Step(
        String tenant,
        String kind,
        String slug,
        DeployPlan.Action action,
        Optional<String> renamedFrom,
        @Nullable Outline before,
        @Nullable Merge merge,
        @Nullable Import imported,
        List<DeployPlan.Backlog> backlog)
        implements DeployPlan.Change {

    Step renamedFrom(String old) {
        return new Step(
                tenant, kind, slug, DeployPlan.Action.RENAMED, Optional.of(old), before, merge, imported, backlog);
    }

    Optional<Rename> rename() {
        return renamedFrom.map(old -> new Rename(tenant, old, slug));
    }

    Step withBacklog(List<DeployPlan.Backlog> counted) {
        return new Step(tenant, kind, slug, action, renamedFrom, before, merge, imported, counted);
    }

    @Override
    public List<DeployPlan.Field> fields() {
        return before == null || merge == null ? List.of() : List.copyOf(before.changesTo(merge.result()));
    }

    @Override
    public List<DeployPlan.Field> overwritten() {
        return merge == null ? List.of() : List.copyOf(merge.overwritten());
    }

    @Override
    public List<DeployPlan.Field> held() {
        return merge == null ? List.of() : List.copyOf(merge.held());
    }

    @Override
    public String describe() {
        String headline = switch (action) {
            case ADDED -> "added";
            case CHANGED -> "changed";
            case RENAMED -> "renamed from " + renamedFrom.orElseThrow();
            case GONE -> "has no file, and stays as it is";
            case PAUSED -> "has no file, and is paused";
            case LEFT_DELETED -> "stays deleted, since its file has not changed";
        };
        return Stream.of(
                        Stream.of(kind + " " + slug + " (tenant " + tenant + "): " + headline),
                        fields().stream().map(String::valueOf),
                        overwritten().stream().map(edit -> "overwrites an operator's edit of " + edit),
                        held().stream().map(field -> "an operator's caution overrules the file's " + field),
                        backlog.stream().map(String::valueOf))
                .flatMap(Function.identity())
                .collect(Collectors.joining("\n  "));
    }

    @Override
    public String toString() {
        return describe();
    }
}
