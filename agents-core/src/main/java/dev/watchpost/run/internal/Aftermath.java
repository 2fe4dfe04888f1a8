package dev.watchpost.run.internal;

import dev.watchpost.agent.AgentDefinition;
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

/** What an agent's run leaves behind as it ends: why rows were skipped, which were declined, and how many wait. */
record Aftermath(RunSession session, AgentDefinition agent, RunAlerter alerter, Outbox outbox, Findings findings) {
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
        announceWaiting(tx, findings.waiting() + overLimit);
    }

    private void decline(Tx tx, List<TrailRow> refusals) {
        RunRow run = session.run();
        Set<List<Optional<String>>> attempts = new HashSet<>();
        refusals.forEach(entry -> attempts.add(List.of(entry.subject(), entry.tag())));
        for (AlertRow alert : tx.table(AlertTable.class).ofRun(run.tenant, run.id)) {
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

    private void announceWaiting(Tx tx, long waiting) {
        if (waiting > 0 && agent.channel().isPresent()) {
            Notification notice = outbox.compose(
                            Notification.Kind.NOTICE,
                            session.run().tenant,
                            agent.channel().get())
                    .title(agent.name() + ": " + waiting + " more " + (waiting == 1 ? "waits" : "wait")
                            + " for the next run")
                    .body("The run reached its limit. Nothing that waits has been tagged, so the next run takes it up.")
                    .build();
            outbox.add(tx, alerter.intent(notice, "waiting"));
        }
    }
}
