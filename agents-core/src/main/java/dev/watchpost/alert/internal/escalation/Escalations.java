package dev.watchpost.alert.internal.escalation;

import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.ChannelRow;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.alert.internal.rules.AlertRules;
import dev.watchpost.alert.internal.rules.EscalationRule;
import dev.watchpost.alert.internal.silence.Silences;
import dev.watchpost.internal.NamedChannel;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.BusinessDays;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells somebody else when an alert has found no owner in time. A rule is armed in the commit that raises its alert, and
 * its row goes in the commit that puts the message in the outbox, so it fires once.
 */
public final class Escalations {
    /** How soon to ask again about an alert that is silenced or has not gone out. */
    private static final Duration LOOK_AGAIN = Duration.ofMinutes(15);

    private final Storage storage;
    private final InstantSource clock;
    private final Outbox outbox;

    public Escalations(Storage storage, InstantSource clock, Outbox outbox) {
        this.storage = storage;
        this.clock = clock;
        this.outbox = outbox;
    }

    /** Arms the rules that apply to a message. Their time runs from when it may first be posted. */
    public static void arm(Tx tx, OutboxMessage alert, AlertRules rules, @Nullable BusinessDays calendar) {
        if (alert.shadow() || alert.tagKey().isEmpty()) {
            return;
        }
        TagKey key = alert.tagKey().get();
        int count = 0;
        for (EscalationRule rule : rules.escalationsOf(key.tag())) {
            Instant due = rules.earliest(alert.notification(), rule.after().from(alert.notBefore(), calendar));
            for (String recipient : rule.to()) {
                EscalationTable.Armed armed = new EscalationTable.Armed(
                        alert.id() + "." + count++,
                        alert.id(),
                        key.subject(),
                        recipient,
                        rule.after().toString());
                if (tx.table(EscalationTable.class).insert(alert.tenant(), armed)) {
                    tx.schedule(Task.Kind.ESCALATE, alert.tenant(), armed.id(), due);
                }
            }
        }
    }

    public void handle(Task task) {
        storage.change(tx -> {
            tx.complete(task);
            tx.table(EscalationTable.class).find(task.tenant(), task.key()).ifPresent(armed -> fire(tx, task, armed));
        });
    }

    private void fire(Tx tx, Task task, EscalationTable.Armed armed) {
        // In the order in which a delivery takes them.
        ChannelRow.lock(tx, task.tenant(), armed.recipient());
        Outbox.lockSubject(tx, task.tenant(), armed.subject());
        Instant now = clock.instant();
        Optional<AlertRow> alert = unowned(tx, task.tenant(), armed);
        if (alert.isPresent()
                && (alert.get().isOnItsWay()
                        || Silences.covering(tx, alert.get(), now).isPresent())) {
            tx.schedule(task.kind(), task.tenant(), task.key(), now.plus(LOOK_AGAIN));
        } else if (tx.table(EscalationTable.class).delete(task.tenant(), armed.id())) {
            alert.ifPresent(ignored -> tell(tx, ignored, armed));
        }
    }

    /** Of the messages of an alert that needs an owner, the one that people are likeliest to have seen. */
    private static Optional<AlertRow> unowned(Tx tx, String tenant, EscalationTable.Armed armed) {
        List<AlertRow> copies = tx.table(AlertTable.class)
                .find(tenant, armed.alertId())
                .map(first -> Outbox.copiesOf(tx, first.message()))
                .orElse(List.of());
        if (copies.stream()
                .map(AlertRow::notification)
                .anyMatch(copy -> copy.assignee().isPresent() || copy.verdict().isPresent())) {
            return Optional.empty();
        }
        return copies.stream()
                .filter(copy -> (copy.isOnItsWay() || copy.mayBeShowing()) && copy.state() != DeliveryState.DISMISSED)
                .min(Comparator.comparing(AlertRow::isOnItsWay));
    }

    private void tell(Tx tx, AlertRow ignored, EscalationTable.Armed armed) {
        Notification alert = ignored.notification();
        Notification notice = outbox.compose(Notification.Kind.NOTICE, alert.tenant(), armed.recipient())
                .subject(armed.subject())
                .severity(alert.severity())
                .title("No owner after " + armed.waited() + ": " + alert.title())
                .body("Nobody has assigned or resolved this alert from " + ignored.agent() + " in " + alert.channel()
                        + ".")
                .link(alert.link().orElse(null))
                .details(alert.details())
                .build();
        Instant now = clock.instant();
        // A page stays open until it is resolved, so one through a named notifier shares the alert's verdict.
        String origin = NamedChannel.of(armed.recipient()).isPresent() ? armed.alertId() : null;
        outbox.add(tx, new OutboxMessage(notice, ignored.agent(), null, notice.id(), false, now, now, false, origin));
        String detail =
                "no owner after " + armed.waited() + ", so message " + notice.id() + " tells " + armed.recipient();
        tx.table(TrailTable.class)
                .add(alert.tenant(), List.of(ignored.trailEntry(now, TrailEntry.Outcome.ESCALATED, detail)));
    }
}
