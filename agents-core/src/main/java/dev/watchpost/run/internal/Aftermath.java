package dev.watchpost.run.internal;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.internal.AlertRow;
import dev.watchpost.alert.internal.AlertTable;
import dev.watchpost.alert.internal.Outbox;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What an agent's run leaves behind as it ends: why rows were skipped, which were declined, and how many wait.
 *
 * @param failedToNotify whether a call that would have told people ended in an error
 */
record Aftermath(
        RunSession session,
        AgentDefinition agent,
        RunAlerter alerter,
        Outbox outbox,
        Findings findings,
        boolean failedToNotify) {
    /** @param mayHaveAsked whether a model or the host's code had the chance to ask for alerts */
    void write(Tx tx, boolean succeeded, boolean mayHaveAsked) {
        RunRow run = session.run();
        TrailTable trail = tx.table(TrailTable.class);
        List<TrailRow> refusals = mayHaveAsked ? trail.ofRun(run.tenant, run.id) : List.of();
        trail.add(run.tenant, alerter.skipped());
        if (succeeded && agent.usesModel() && !findings.rows().isEmpty()) {
            decline(tx, refusals);
        }
        long overLimit = refusals.stream()
                .filter(entry -> entry.outcome() == TrailEntry.Outcome.LIMIT_REACHED)
                .map(entry -> List.of(entry.subject(), entry.tag()))
                .distinct()
                .count();
        if (findings.waiting() + overLimit > 0) {
            // A model is told to stop at the limit, so what it asked for past it is only the least that waits.
            announceWaiting(tx, findings.waiting() + overLimit, overLimit == 0);
        }
    }

    private void decline(Tx tx, List<TrailRow> refusals) {
        RunRow run = session.run();
        Set<List<Optional<String>>> attempts = new HashSet<>();
        refusals.forEach(entry -> attempts.add(List.of(entry.subject(), entry.tag())));
        List<AlertRow> raised = tx.table(AlertTable.class).ofRun(run.tenant, run.id);
        if (mayHaveLostAnyRow(refusals, raised)) {
            return;
        }
        for (AlertRow alert : raised) {
            attempts.add(
                    List.of(alert.notification().subject(), alert.notification().tag()));
        }
        List<TrailRow> entries = new ArrayList<>();
        for (Finding row : findings.rows()) {
            String tag = new AgentTags(agent).qualify(row.tag());
            Optional<String> subject = Optional.of(row.subject());
            // An attempt with a refused tag may have meant any of the subject's rows.
            boolean attempted = attempts.contains(List.of(subject, Optional.of(tag)))
                    || attempts.contains(List.of(subject, Optional.<String>empty()));
            if (!attempted && !row.fingerprint().isEmpty()) {
                tx.table(DeclineTable.class).save(run, row.tag(), row.subject(), row.fingerprint());
                entries.add(TrailRow.of(
                                session.now(), TrailEntry.Outcome.DECLINED, "the model saw the row and raised no alert")
                        .by(run.agent, run.id)
                        .about(row.subject(), tag));
            }
        }
        tx.table(TrailTable.class).add(run.tenant, entries);
    }

    /** Neither a failed call nor a refused message says which rows it was for. A digest that did go out covers them. */
    private boolean mayHaveLostAnyRow(List<TrailRow> refusals, List<AlertRow> raised) {
        boolean postedDigest =
                raised.stream().anyMatch(row -> row.notification().kind() == Notification.Kind.MESSAGE);
        return (failedToNotify && !postedDigest)
                || refusals.stream()
                        .anyMatch(entry -> entry.outcome() == TrailEntry.Outcome.LIMIT_REACHED
                                && entry.subject().isEmpty());
    }

    private void announceWaiting(Tx tx, long waiting, boolean exact) {
        String tenant = session.run().tenant;
        String title = agent.name() + ": " + (exact ? "" : "at least ") + waiting + " more "
                + (waiting == 1 ? "waits" : "wait") + " for the next run";
        String body = "The run reached its limit. Nothing that waits has been tagged, so the next run takes it up.";
        if (agent.channel().isPresent()) {
            Notification notice = outbox.compose(
                            Notification.Kind.NOTICE, tenant, agent.channel().get())
                    .title(title)
                    .body(body)
                    .build();
            outbox.add(tx, alerter.intent(notice, "waiting"));
        } else if (agent.status() != AgentStatus.SHADOW) {
            outbox.tellOperator(tx, tenant, agent.slug(), null, title, body);
        }
    }
}
