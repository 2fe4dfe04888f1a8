package dev.watchpost.run.internal.alerting;

import dev.watchpost.alert.internal.escalation.Escalations;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.ChannelRow;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.alert.internal.rules.AlertRules;
import dev.watchpost.store.internal.Tx;
import java.util.List;
import java.util.stream.Stream;

/** Puts a run's messages into the outbox: an alert once for each of its destinations, and with its escalations. */
record AlertWriter(AlertingServices alerting, AlertRules rules) {
    /** Gives the row of each message, without its copies. */
    List<AlertRow> add(Tx tx, List<OutboxMessage> messages) {
        // Sorted, so that two runs take their locks in the same order.
        messages.stream()
                .flatMap(message -> Stream.concat(Stream.of(message.channel()), further(message)))
                .distinct()
                .sorted()
                .forEach(channel -> ChannelRow.lock(tx, messages.get(0).tenant(), channel));
        return messages.stream().map(message -> add(tx, message)).toList();
    }

    private AlertRow add(Tx tx, OutboxMessage message) {
        AlertRow first = alerting.outbox().add(tx, message);
        further(message).forEach(to -> alerting.outbox().add(tx, first.message().copyTo(to)));
        Escalations.arm(tx, first.message(), rules, alerting.calendar());
        return first;
    }

    /** What is only recorded is recorded once, so that a backtest counts alerts. */
    private Stream<String> further(OutboxMessage message) {
        return message.shadow()
                ? Stream.empty()
                : message.tagKey().stream()
                        .flatMap(key -> rules.destinationsOf(key.tag()).stream().skip(1));
    }
}
