package dev.watchpost.dispatch.event;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trigger.EventTrigger;
import dev.watchpost.trigger.Trigger;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Remembers when each trigger that has a cooldown last saw a run of its own finish. */
public record Cooldowns(Catalog catalog) {
    /** When the cooldown that applies to a firing ends, or ended. */
    static Optional<Instant> until(Tx tx, Firing firing) {
        EventTrigger trigger = firing.trigger();
        if (trigger.cooldown().isZero()) {
            return Optional.empty();
        }
        return tx.table(CooldownTable.class)
                .lastFinished(
                        firing.event().tenant(),
                        firing.target().slug(),
                        ShadowNames.of(trigger.key(), firing.target().isInShadow()),
                        scope(trigger, firing.subject()))
                .map(finished -> finished.plus(trigger.cooldown()));
    }

    public void start(Tx tx, RunRow run) {
        // A run that did not do its work must not keep the next event from doing it.
        if (run.source != RunSource.EVENT || !(run.status == RunStatus.SUCCEEDED || run.reason == RunReason.REJECTED)) {
            return;
        }
        catalog.roster(tx, run.tenant).target(run.agent).ifPresent(current -> start(tx, run, current));
    }

    /** The same for a run that has done its work, where its agent's current version is at hand. */
    public void start(Tx tx, RunRow run, Target current) {
        Instant finished = requireNonNull(run.finishedAt);
        for (Trigger trigger : current.triggers()) {
            if (trigger instanceof EventTrigger event
                    && !event.cooldown().isZero()
                    && run.triggers.contains(event.key())) {
                tx.table(CooldownTable.class)
                        .saveFinished(
                                run.tenant,
                                run.agent,
                                ShadowNames.of(event.key(), ranInShadow(tx, run, current)),
                                scope(event, run.subject),
                                finished,
                                finished.plus(event.cooldown()));
            }
        }
    }

    /** A cooldown that began in shadow must not swallow an event once the agent is live. */
    private boolean ranInShadow(Tx tx, RunRow run, Target current) {
        return Optional.of(current)
                .filter(same -> same.version() == run.version)
                .or(() -> catalog.version(tx, run.tenant, run.kind, run.agent, run.version))
                .filter(Target::isInShadow)
                .isPresent();
    }

    /** Only a trigger that names a subject has a cooldown for each; a subject that an event brings does not count. */
    private static String scope(EventTrigger trigger, @Nullable String subject) {
        return subject == null || trigger.subjectPath().isEmpty() || trigger.cooldownPerTrigger() ? "" : subject;
    }
}
