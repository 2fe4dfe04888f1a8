package dev.watchpost.alert.internal.outbox;

import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.Tx;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps count of the messages that failed, and tells the operators. A message that needs a person is reported at once,
 * once a run. An outage gets one summary, which waits in the outbox like any message and is kept up to date until it is
 * posted. If any notice to the operators is itself lost, summaries follow until one gets through.
 *
 * @param operatorChannel with none, only the log and the runtime's health tell
 */
record Undelivered(
        Outbox outbox, InstantSource clock, @Nullable String operatorChannel) {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);

    private static final Duration AFTER_LOST_NOTICE = Duration.ofMinutes(5);

    /** So that a wrong operators' channel costs few failed sends. */
    private static final Duration AFTER_LOST_SUMMARY = Duration.ofHours(1);

    /** Takes note of a failure, and says whether it is news: an outage is not, to a message that has failed before. */
    boolean failed(Tx tx, AlertRow message) {
        OutboxMessage outgoing = message.message();
        UndeliveredTable table = tx.table(UndeliveredTable.class);
        boolean first = table.mark(outgoing.tenant(), outgoing.id());
        boolean outage = message.dueAt() != null;
        if (outage && !first) {
            return false;
        }
        outgoing.tagKey().ifPresent(key -> table.supersede(key, outgoing.alertId(), outgoing.channel()));
        String title = "A message from " + outgoing.agent()
                + (message.state() == DeliveryState.NEEDS_OPERATOR
                        ? " may not have been delivered"
                        : " was not delivered");
        tx.afterCommit(() -> LOG.warn("{} (tenant {}). {}", title, outgoing.tenant(), describe(message)));
        if (operatorChannel == null) {
            return true;
        }
        if (!isWorthANotice(message.notification())) {
            if (!outage && outgoing.channel().equals(operatorChannel)) {
                Duration wait =
                        outgoing.key().equals(UndeliveredTable.SUMMARY) ? AFTER_LOST_SUMMARY : AFTER_LOST_NOTICE;
                TimerRow.wakeBy(
                        tx,
                        outgoing.tenant(),
                        Task.Kind.LOST_NOTICE,
                        "",
                        clock.instant().plus(wait));
            }
            return true;
        }
        if (outage) {
            summarize(tx, operatorChannel, message, table.stillTried(outgoing.tenant(), outgoing.channel()) > 1);
        } else {
            Notification notice = outbox.compose(Notification.Kind.NOTICE, outgoing.tenant(), operatorChannel)
                    .title(title)
                    .body(describe(message))
                    .build();
            outbox.add(
                    tx,
                    new OutboxMessage(
                            notice,
                            outgoing.agent(),
                            outgoing.runId(),
                            UndeliveredTable.RUN_REPORT,
                            false,
                            clock.instant()));
        }
        return true;
    }

    /** The message was posted, so its notifier works. */
    void posted(Tx tx, AlertRow message) {
        String tenant = message.message().tenant();
        UndeliveredTable table = tx.table(UndeliveredTable.class);
        if (!table.any(tenant)) {
            return;
        }
        String channel = message.message().channel();
        Instant now = clock.instant();
        message.message()
                .tagKey()
                .ifPresent(key -> table.supersede(key, message.message().alertId(), channel));
        if (table.unmark(tenant, message.id()) && table.tryNow(tenant, channel)) {
            ChannelRow.read(tx, tenant, channel).wakeBy(tx, now);
        }
    }

    /** Sends a summary in place of the notices that were lost, unless all has been dealt with meanwhile. */
    void followUp(Tx tx, Task task) {
        String operators = operatorChannel;
        if (operators == null) {
            TimerRow.claim(tx, task).ifPresent(timer -> timer.save(tx, timer.dueAt(), null));
            return;
        }
        // Before the timer, as whoever sets that takes them.
        ChannelRow.lock(tx, task.tenant(), operators);
        TimerRow.claim(tx, task).ifPresent(timer -> {
            timer.save(tx, timer.dueAt(), null);
            UndeliveredTable table = tx.table(UndeliveredTable.class);
            table.unmarkLostReports(task.tenant());
            table.list(task.tenant(), Query.all().limit(1))
                    .items()
                    .forEach(latest -> summarize(tx, operators, latest, false));
        });
    }

    /** @param ongoing whether the channel's outage had been found before */
    private void summarize(Tx tx, String operators, AlertRow latest, boolean ongoing) {
        String tenant = latest.message().tenant();
        Instant now = clock.instant();
        UndeliveredTable table = tx.table(UndeliveredTable.class);
        ChannelRow.lock(tx, tenant, operators);
        Optional<AlertRow> earlier = table.latestSummary(tenant);
        Optional<AlertRow> unposted = earlier.filter(summary -> summary.dueAt() != null);
        boolean toldToday = earlier.filter(summary -> summary.state() == DeliveryState.SENT
                        && summary.updatedAt().isAfter(now.minus(Outbox.RETRY_PERIOD)))
                .isPresent();
        if (ongoing && toldToday) {
            return;
        }
        long count = table.count(tenant, latest.message().channel(), now);
        Notification notice = unposted.map(summary -> summary.notification().toBuilder())
                .orElseGet(() -> outbox.compose(Notification.Kind.NOTICE, tenant, operators))
                .title(count + (count == 1 ? " message was" : " messages were") + " not delivered")
                .body("As of " + now + ". What an outage holds back goes out by itself when that ends. The rest waits"
                        + " to be resent or dismissed. The latest:\n" + describe(latest))
                .build();
        OutboxMessage summary = new OutboxMessage(notice, latest.agent(), null, UndeliveredTable.SUMMARY, false, now);
        if (unposted.isPresent()) {
            table.reword(summary);
        } else {
            outbox.add(tx, summary);
        }
    }

    /** Of notices, only an escalation has a subject, and only its loss is reported. */
    private static boolean isWorthANotice(Notification message) {
        return message.kind() != Notification.Kind.NOTICE || message.subject().isPresent();
    }

    private static String describe(AlertRow message) {
        String words = isWorthANotice(message.notification())
                ? ""
                : "\nIt said: " + message.notification().title();
        return "Message " + message.id() + " to " + message.message().channel() + ": " + message.reason() + words;
    }
}
