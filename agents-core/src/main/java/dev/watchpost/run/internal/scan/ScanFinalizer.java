package dev.watchpost.run.internal.scan;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.run.internal.alerting.AgentTags;
import dev.watchpost.run.internal.alerting.AlertsAsked;
import dev.watchpost.run.internal.alerting.RunAlerter;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.util.ArrayList;
import java.util.List;

/**
 * What an agent's run leaves behind as it ends: why rows were skipped, which were declined, and how many wait.
 *
 * @param failedToNotify whether a call that would have told people ended in an error
 */
public record ScanFinalizer(
        RunSession session,
        AgentDefinition agent,
        RunAlerter alerter,
        Outbox outbox,
        ScanResult scan,
        AlertsAsked asked,
        boolean failedToNotify) {
    public void write(Tx tx, boolean succeeded) {
        tx.table(TrailTable.class).add(session.run().tenant, scan.skipped());
        if (succeeded && agent.usesModel() && !mayHaveLostAnyRow()) {
            decline(tx);
        }
        long overLimit = asked.countOverLimit();
        long waiting = scan.findings().waiting() + overLimit;
        if (waiting > 0) {
            // A model is told to stop at the limit, so what it asked for past it is only the least that waits.
            announceWaiting(tx, waiting, overLimit == 0);
        }
    }

    private void decline(Tx tx) {
        RunRow run = session.run();
        List<TrailRow> entries = new ArrayList<>();
        for (Finding row : scan.findings().rows()) {
            String tag = new AgentTags(agent).qualify(row.tag());
            if (!asked.includes(row.subject(), tag) && !row.fingerprint().isEmpty()) {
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
    private boolean mayHaveLostAnyRow() {
        return (failedToNotify && !asked.postedDigest()) || asked.digestWasOverLimit();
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
            outbox.add(tx, alerter.toOutbox(notice, "waiting"));
        } else if (agent.status() != AgentStatus.SHADOW) {
            outbox.tellOperator(tx, tenant, agent.slug(), null, title, body);
        }
    }
}
