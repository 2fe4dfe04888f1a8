package dev.watchpost.deploy.internal;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Head;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.deploy.DeployPlan;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Tx;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a release's steps for one tenant, records them and tells its operators, all in the caller's transaction. */
public record TenantDeploy(
        Catalog catalog, RunQueue queue, Outbox outbox, InstantSource clock, Predicate<AgentDefinition> canRun) {
    private static final Logger LOG = LoggerFactory.getLogger(TenantDeploy.class);

    List<Step> plan(Release release, TenantState state) {
        return new Planner(
                        release,
                        state,
                        definition -> !definition.kind().equals(AgentTarget.KIND)
                                || canRun.test(AgentDefinition.fromJson(definition.body())))
                .steps();
    }

    /** The caller holds the tenant's lock on the catalog. */
    List<Step> apply(Tx tx, String tenant, Release release) {
        TenantState state = TenantState.read(tx, tenant);
        List<Step> steps = plan(release, state);
        for (Release.File file : release.files()) {
            Head head = state.heads().get(file.slug());
            if (head != null && head.current().code() == null) {
                // Format 1 stored neither.
                catalog.noteCode(tx, head.current(), file.code());
                tx.table(DeployTable.class).save(tenant, Import.of(file));
            }
        }
        steps.forEach(step -> take(tx, release, step));
        return steps;
    }

    private void take(Tx tx, Release release, Step step) {
        Import imported = step.imported();
        if (imported == null) {
            if (step.action() == DeployPlan.Action.GONE) {
                LOG.warn(
                        "The file of {} '{}' is gone, but tenant {} still has it.",
                        step.kind(),
                        step.slug(),
                        step.tenant());
            }
            return;
        }
        step.rename().ifPresent(rename -> rename.apply(tx, catalog, queue, clock.instant()));
        tx.table(DeployTable.class).save(step.tenant(), imported);
        Merge merge = step.merge();
        if (merge != null) {
            Optional<Release.File> file = release.file(step.slug());
            catalog.deploy(
                    tx,
                    step.tenant(),
                    step.kind(),
                    step.slug(),
                    merge.result().body(),
                    file.map(Release.File::code).orElse(null),
                    file.map(Release.File::hash).orElse(null));
        }
        record(tx, release, step);
        tell(tx, step);
    }

    private void record(Tx tx, Release release, Step step) {
        boolean isRollBack = !release.rolledBackBy().isEmpty();
        Audit audit = new Audit(step.tenant(), isRollBack ? release.rolledBackBy() : Catalog.DEPLOY, clock);
        String action = switch (step.action()) {
            case GONE -> Audit.FOUND_NO_FILE;
            case PAUSED -> Audit.PAUSED_WITHOUT_FILE;
            case RENAMED -> "renamed " + step.kind();
            default -> (isRollBack ? "rolled back " : "deployed ") + step.kind();
        };
        String target = step.renamedFrom().map(old -> old + " to ").orElse("")
                + step.slug()
                + (release.number() == 0 ? "" : " (" + release.name() + ")");
        audit.record(tx, action, target, step.slug());
        step.overwritten()
                .forEach(edit -> audit.record(tx, Audit.OVERWROTE_EDIT, step.slug() + " " + edit, step.slug()));
    }

    /** The agent's own channel is no place for this, since it may be the very thing that an operator changed. */
    private void tell(Tx tx, Step step) {
        if (step.action() == DeployPlan.Action.GONE) {
            notice(tx, step, "has no file any more", "It stays as it is. Delete or pause it if it should stop.");
        } else if (step.action() == DeployPlan.Action.PAUSED) {
            notice(
                    tx,
                    step,
                    "is paused, since its file is gone",
                    "Delete it, or save it without the pause to keep it. It wakes by itself if its file comes back.");
        }
        if (!step.overwritten().isEmpty()) {
            notice(
                    tx,
                    step,
                    "lost an operator's edit to a deploy",
                    lines(step.overwritten()) + "\nThe edit is still in its history. Put it in the file to keep it.");
        }
        if (!step.held().isEmpty()) {
            notice(
                    tx,
                    step,
                    "stays less live than its file says",
                    lines(step.held()) + "\nAn operator held it back, and only an operator can lift that.");
        }
    }

    private void notice(Tx tx, Step step, String news, String body) {
        outbox.tellOperator(tx, step.tenant(), step.slug(), null, step.slug() + " " + news, body);
    }

    private static String lines(List<DeployPlan.Field> fields) {
        return fields.stream().map(String::valueOf).collect(Collectors.joining("\n"));
    }
}
