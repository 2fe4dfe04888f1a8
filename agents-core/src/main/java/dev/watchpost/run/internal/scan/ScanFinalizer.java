package dev.watchpost.run.internal.scan;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.internal.AgentTags;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.silence.SilenceRow;
import dev.watchpost.alert.internal.silence.SilenceTable;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.alerting.AlertFilter;
import dev.watchpost.run.internal.alerting.AlertsAsked;
import dev.watchpost.run.internal.alerting.FloodAlarm;
import dev.watchpost.run.internal.alerting.HourlyLimit;
import dev.watchpost.run.internal.alerting.RunAlerter;
import dev.watchpost.run.internal.owed.AttemptRow;
import dev.watchpost.run.internal.owed.AttemptTable;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What an agent's run leaves behind as it ends: why rows were skipped, which are declined, and what stays owed. */
public record ScanFinalizer(
        AlertFilter filter,
        RunAlerter alerter,
        RunDebts debts,
        ScanResult scan,
        AlertsAsked asked,
        HourlyLimit hourly) {
    /** All that a run writes whether it has failed or not. */
    public void writeLeftOut(Tx tx) {
        tx.table(TrailTable.class).add(session().run().tenant, scan.skipped());
        long overLimit = asked.countOverLimit();
        // Work that goes on from run to run says so once.
        if (waiting() > 0 && (session().run().retryOf == null || !hasNoNextRun(tx))) {
            // A model is told to stop at the limit, so what it asked for past it is only the least that waits.
            announceWaiting(tx, waiting(), overLimit == 0);
        }
    }

    /** @param askedModel whether the run has put its rows to a model */
    public void writeFinished(Tx tx, Judgement judgement, boolean askedModel) {
        writeLeftOut(tx);
        decline(tx, judgement.declined());
        Optional<Setback> leftOver = Optional.ofNullable(judgement.leftOver())
                .or(() -> blocked(tx))
                .or(() -> scan.findings().held().map(rows -> hourly.hold(tx, rows)))
                .or(() -> rowsLeft(tx))
                .or(() -> silence(tx));
        if (askedModel) {
            forgetAttempts(tx, judgement);
        } else if (scan.findings().count(Findings.LeftOut.DEFERRED) > 0) {
            giveUpConversation(tx);
        }
        // Rows past a scan's limit wait for a next run, which work on one of those subjects may never get otherwise.
        debts.settle(tx, waiting() == 0 && scan.findings().held().isEmpty() ? scan.covered() : List.of());
        leftOver.ifPresent(why -> debts.leaveOver(tx, why));
    }

    /** After all else, since it asks whether work has been held. */
    public void watchForFlood(Tx tx) {
        if (hourly.hasHeld() || !asked.raised().isEmpty()) {
            FloodAlarm.runEnded(
                    tx,
                    session().run().tenant,
                    filter.agent(),
                    hourly.hasHeld(),
                    session().now());
        }
    }

    private long waiting() {
        return scan.findings().waiting() + asked.countOverLimit();
    }

    private void decline(Tx tx, Map<Finding, String> reasons) {
        RunRow run = session().run();
        List<TrailRow> entries = new ArrayList<>();
        reasons.forEach((row, reason) -> {
            if (row.whole()) {
                tx.table(DeclineTable.class).save(run, row.tag(), row.subject(), row.fingerprint());
                entries.add(TrailRow.of(session().now(), TrailEntry.Outcome.DECLINED, reason)
                        .by(run.agent, run.id)
                        .about(row.subject(), new AgentTags(filter.agent()).qualify(row.tag())));
            }
        });
        tx.table(TrailTable.class).add(run.tenant, entries);
    }

    /** Only what has no outcome keeps its count of paid attempts. */
    private void forgetAttempts(Tx tx, Judgement judgement) {
        RunRow run = session().run();
        AttemptTable table = tx.table(AttemptTable.class);
        Predicate<AttemptRow> isOpen = attempt -> attempt.isWholeWork()
                ? judgement.leftOver() != null
                : judgement.open().stream()
                        .anyMatch(row -> row.subject().equals(attempt.subject())
                                && row.tag().equals(attempt.tag()));
        table.delete(
                run.tenant,
                run.agent,
                table.ofRun(run.tenant, run.id).stream().filter(isOpen.negate()).toList());
    }

    /** The rows that the retry was to finish first have gone, and the next would wait for them too. */
    private void giveUpConversation(Tx tx) {
        RunRow run = session().run();
        AttemptTable table = tx.table(AttemptTable.class);
        List<AttemptRow> rows = table.ofWork(run.tenant, run.work()).stream()
                .filter(AttemptRow::canResume)
                .map(row -> row.takenBy(run, false))
                .toList();
        table.save(run.tenant, run.agent, rows, session().now());
    }

    private Optional<Setback> blocked(Tx tx) {
        return hasNoNextRun(tx) || scan.findings().held().isPresent()
                ? RecurringRows.blocking(tx, session().run(), scan.findings())
                : Optional.empty();
    }

    /** Whether rows wait that no trigger will come back for. */
    private boolean hasNoNextRun(Tx tx) {
        RunRow run = session().run();
        // What an hourly limit has held stays owed until it is all done.
        boolean wasHeld =
                run.retryOf != null && filter.agent().limits().alertsPerHour().isPresent();
        return scan.findings().waiting() > 0 && (run.subject != null || wasHeld || debts.isLaterStep(tx));
    }

    private Optional<Setback> rowsLeft(Tx tx) {
        if (hasNoNextRun(tx) || scan.findings().count(Findings.LeftOut.DEFERRED) > 0) {
            return Optional.of(Setback.until(session().now(), RunReason.PUT_OFF, "the run left rows for the next"));
        }
        // The other run may have been shown the row as it was before.
        return Optional.of(RowClaims.givingWay(session().now()))
                .filter(later -> scan.findings().count(Findings.LeftOut.BUSY) > 0);
    }

    /** A silence only puts an alert off. One that was lifted while the run was at work puts it off no longer. */
    private Optional<Setback> silence(Tx tx) {
        Instant until = scan.findings().silencedUntil();
        if (until == null && asked.silenced().isEmpty()) {
            return Optional.empty();
        }
        Instant now = session().now();
        List<SilenceRow> inForce =
                tx.table(SilenceTable.class).inForce(session().run().tenant, now);
        Stream<Instant> ofRows = Stream.ofNullable(until)
                .map(end -> inForce.stream().anyMatch(silence -> silence.until().equals(end)) ? end : now);
        Stream<Instant> ofAlerts = asked.silenced().stream()
                .map(entry -> SilenceRow.covering(
                                inForce,
                                entry.tag().orElseThrow(),
                                entry.subject().orElseThrow())
                        .map(SilenceRow::until)
                        .orElse(now));
        return Stream.concat(ofRows, ofAlerts)
                .min(Comparator.naturalOrder())
                .map(end -> Setback.until(end, RunReason.PUT_OFF, "an alert is silenced"));
    }

    private RunSession session() {
        return filter.session();
    }

    private void announceWaiting(Tx tx, long waiting, boolean exact) {
        AgentDefinition agent = filter.agent();
        Outbox outbox = filter.alerting().outbox();
        String tenant = session().run().tenant;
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
