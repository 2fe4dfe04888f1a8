package dev.watchpost.run.internal.alerting;

import dev.watchpost.alert.internal.episode.EpisodeTable;
import dev.watchpost.alert.internal.escalation.Escalations;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.ChannelRow;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.alert.internal.rules.AlertRules;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.store.internal.Tx;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Puts a run's messages into the outbox: an alert once for each of its destinations, and with its escalations.
 *
 * @param followedTags those with which an alert needs an episode that has lasted long enough
 */
record AlertWriter(AlertingServices alerting, AlertRules rules, Set<String> followedTags) {
    /** Gives the row of each message, without its copies. An alert that needs an episode and has none is left out. */
    List<AlertRow> add(Tx tx, List<OutboxMessage> messages) {
        // Sorted, so that two runs take their locks in the same order.
        messages.stream()
                .flatMap(message -> Stream.concat(Stream.of(message.channel()), further(message)))
                .distinct()
                .sorted()
                .forEach(channel -> ChannelRow.lock(tx, messages.get(0).tenant(), channel));
        messages.stream()
                .flatMap(message -> followedKey(message).stream())
                .sorted(Comparator.comparing(TagKey::subject))
                .forEach(key -> Outbox.lockSubject(tx, key.tenant(), key.subject()));
        return messages.stream()
                .filter(message ->
                        followedKey(message).map(key -> isFiring(tx, key)).orElse(true))
                .map(message -> add(tx, message))
                .toList();
    }

    private Optional<TagKey> followedKey(OutboxMessage message) {
        return message.tagKey().filter(key -> followedTags.contains(key.tag()));
    }

    /** Or an alert that comes after its episode's end would never clear, and would keep the next one quiet. */
    private static boolean isFiring(Tx tx, TagKey key) {
        return tx.table(EpisodeTable.class).find(key.tenant(), key.tag(), List.of(key.subject())).values().stream()
                .anyMatch(episode -> episode.firing);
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
