package dev.watchpost.feedback.internal;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.Rearm;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.error.ConflictException;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailTable;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks a report that an agent missed a ticket, and finds the run at fault. */
final class MissedTickets {
    private static final int LOOK_BACK = 200;

    private MissedTickets() {}

    /** An alert that was not delivered counts too: the agent found the ticket, and no change to it would help. */
    static void requireNoAlert(Tx tx, String tenant, AgentDefinition agent, String flag, String subject) {
        boolean inShadow = agent.status() == AgentStatus.SHADOW;
        // A ticket that can be alerted on again can also be missed again, once its last alert is over.
        boolean rearms = agent.watch().stream()
                .anyMatch(query -> query.tag().equals(flag) && !query.rearm().equals(Rearm.never()));
        tx.table(AlertTable.class).list(tenant, about(agent.slug(), subject)).items().stream()
                .filter(alert -> alert.notification().kind() == Notification.Kind.ALERT
                        && alert.notification().tag().equals(Optional.of(agent.slug() + "/" + flag))
                        && (inShadow || alert.state() != DeliveryState.SHADOWED))
                .filter(alert -> !rearms || alert.notification().verdict().isEmpty())
                .findFirst()
                .ifPresent(alert -> {
                    throw new ConflictException(
                            agent.slug() + " did raise " + flag + " on " + subject + ", as alert " + alert.id());
                });
    }

    /** The latest run that showed the subject to a model: as a row that it declined, or as the run's own subject. */
    static Optional<RunRow> runThatSaw(Tx tx, String tenant, String agent, String subject) {
        RunTable runs = tx.table(RunTable.class);
        Stream<RunRow> declining = tx.table(TrailTable.class).ofSubject(tenant, subject, LOOK_BACK).stream()
                .filter(entry -> entry.outcome() == TrailEntry.Outcome.DECLINED)
                .flatMap(entry -> entry.runId().flatMap(id -> runs.find(tenant, id)).stream());
        return Stream.concat(declining, runs.list(tenant, about(agent, subject)).items().stream())
                .filter(run -> run.agent.equals(agent) && run.status == RunStatus.SUCCEEDED)
                .filter(run -> run.modelCalls > 0 && run.source != RunSource.CHAT)
                .max(Comparator.comparing(run -> run.createdAt));
    }

    private static Query about(String agent, String subject) {
        return Query.all().agent(agent).subject(subject).limit(LOOK_BACK);
    }
}
