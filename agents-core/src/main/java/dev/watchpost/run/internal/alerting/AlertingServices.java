package dev.watchpost.run.internal.alerting;

import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.alert.internal.delivery.ChannelWorker;
import dev.watchpost.alert.internal.episode.Rearming;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.NotifierRouter;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.time.BusinessDays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a run needs in order to raise alerts. */
public record AlertingServices(
        Storage storage,
        Outbox outbox,
        ChannelWorker channelWorker,
        TagLedger ledger,
        Rearming rearming,
        NotifierRouter notifiers,
        @Nullable SubjectLookup subjects,
        @Nullable BusinessDays calendar) {
    public static final String NO_CALENDAR =
            "it escalates in business days; give the runtime's builder a calendar(...)";

    /** Those of the subjects that have the tag, or an alert for it that has yet to claim it. */
    public Set<String> tagged(String tenant, String storedTag, Collection<String> candidates) {
        // In this order: an alert claims its tag before it stops being pending, so it cannot slip between the two.
        Set<String> tagged = pending(tenant, storedTag, candidates);
        Set<String> claimed = new HashSet<>();
        ledger.tags(tenant, candidates).forEach((subject, tags) -> {
            if (tags.contains(storedTag)) {
                claimed.add(subject);
            }
        });
        if (!claimed.isEmpty()) {
            claimed.removeAll(storage.read(tx -> Rearming.rearmed(tx, tenant, storedTag, claimed)));
        }
        tagged.addAll(claimed);
        return tagged;
    }

    /** Those of the subjects for which an alert with the tag waits in the outbox. */
    public Set<String> pending(String tenant, String storedTag, Collection<String> candidates) {
        return storage.read(tx -> tx.table(AlertTable.class).pendingOn(tenant, candidates)).stream()
                .flatMap(alert -> alert.message().tagKey().stream())
                .filter(key -> key.tag().equals(storedTag))
                .map(TagKey::subject)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** What the host says of a subject; empty if it has a look-up and knows no such subject. */
    Optional<SubjectDetails> describe(String tenant, String subject) {
        return subjects == null ? Optional.of(SubjectDetails.none()) : subjects.find(tenant, subject);
    }
}
