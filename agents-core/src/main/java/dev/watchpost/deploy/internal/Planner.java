package dev.watchpost.deploy.internal;

import dev.watchpost.agent.internal.Head;
import dev.watchpost.deploy.DeployPlan;
import dev.watchpost.error.InvalidInputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a release means for one tenant. It changes nothing: a plan shows its steps, and a deploy takes them.
 *
 * @param runnable whether this node could run a definition
 */
record Planner(Release release, TenantState state, Predicate<Outline> runnable) {
    /** @throws InvalidInputException if a file has the slug of something stored that is of another kind */
    List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        Set<String> renamed = new HashSet<>();
        for (Release.File file : release.files()) {
            state.predecessor(file, release)
                    .filter(renamed::add)
                    .map(old -> renaming(old, file))
                    .or(() -> stepFor(file))
                    .ifPresent(steps::add);
        }
        state.heads().forEach((slug, head) -> {
            if (head.importedHash() != null && !release.has(slug) && !renamed.contains(slug)) {
                state.lastImport(head.current().kind(), slug).ifPresent(last -> steps.add(gone(head, last)));
            }
        });
        return steps;
    }

    private Step renaming(String old, Release.File file) {
        return new Planner(release, state.after(new Rename(state.tenant(), old, file.slug())), runnable)
                .stepFor(file)
                .filter(step -> step.imported() != null)
                .orElseGet(() -> step(file.kind(), file.slug(), DeployPlan.Action.RENAMED, null, null, Import.of(file)))
                .renamedFrom(old);
    }

    private Optional<Step> stepFor(Release.File file) {
        Head head = state.heads().get(file.slug());
        if (head != null && !head.current().kind().equals(file.kind())) {
            throw new InvalidInputException(
                    file.slug(),
                    "is already the name of a stored " + head.current().kind());
        }
        Optional<Import> last = state.lastImport(file.kind(), file.slug());
        if (last.isPresent() && last.get().state() == Import.State.PRESENT && isUnchanged(file, head, last.get())) {
            return head == null
                    ? Optional.of(step(file.kind(), file.slug(), DeployPlan.Action.LEFT_DELETED, null, null, null))
                    : Optional.empty();
        }
        Versions versions = Versions.of(state.history().apply(file.kind(), file.slug()));
        return Optional.of(step(
                file.kind(),
                file.slug(),
                head == null ? DeployPlan.Action.ADDED : DeployPlan.Action.CHANGED,
                head == null ? null : versions.latest(),
                merge(file, head != null, last, versions),
                Import.of(file)));
    }

    /** A hash that differs proves nothing, since a later version of the library may spell the same file another way. */
    private static boolean isUnchanged(Release.File file, @Nullable Head head, Import last) {
        String code = head == null ? null : head.current().code();
        return (code == null || code.equals(file.code()))
                && ((head != null && file.hash().equals(head.importedHash()))
                        || Outline.of(file.kind(), file.body()).isSameAs(Outline.of(file.kind(), last.body())));
    }

    private Merge merge(Release.File file, boolean exists, Optional<Import> last, Versions versions) {
        Outline offered = Outline.of(file.kind(), file.body());
        if (!exists) {
            return Merge.of(offered, List.of(), List.of(), versions, runnable);
        }
        if (last.isEmpty()) {
            // An operator made it, so all that the file says otherwise is theirs to lose.
            return Merge.of(offered, offered.changesTo(versions.latest()), List.of(), versions, runnable);
        }
        Outline base = Outline.of(file.kind(), last.get().body());
        Outline stored = last.get().state() == Import.State.PAUSED ? versions.unpaused() : versions.latest();
        List<FieldChange> edits = base.changesTo(stored);
        List<FieldChange> news = base.changesTo(offered);
        List<FieldChange> kept = release.mergesEdits() || offered.isSameAs(base)
                ? edits.stream()
                        .filter(edit -> news.stream().noneMatch(edit::overlaps))
                        .toList()
                : List.of();
        return Merge.of(offered, edits, kept, versions, runnable);
    }

    /** It is paused once, so an operator who wants it without a file can wake it again. */
    private Step gone(Head head, Import last) {
        Outline stored = Outline.of(last.kind(), head.current().body());
        Brake brake = Brake.main(last.kind());
        if (release.pausesGone() && last.state() != Import.State.PAUSED && brake.liveness(stored) > 0) {
            Merge paused = new Merge(brake.set(stored, 0), List.of(), List.of());
            return step(
                    last.kind(), last.slug(), DeployPlan.Action.PAUSED, stored, paused, last.in(Import.State.PAUSED));
        }
        Import noted = last.state() == Import.State.PRESENT ? last.in(Import.State.GONE) : null;
        return step(last.kind(), last.slug(), DeployPlan.Action.GONE, stored, null, noted);
    }

    private Step step(
            String kind,
            String slug,
            DeployPlan.Action action,
            @Nullable Outline before,
            @Nullable Merge merge,
            @Nullable Import imported) {
        return new Step(state.tenant(), kind, slug, action, Optional.empty(), before, merge, imported, List.of());
    }
}
