package dev.watchpost.alert.internal.delivery;

import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.internal.episode.EpisodeTable;
import dev.watchpost.alert.internal.episode.GuardedLedger;
import dev.watchpost.alert.internal.episode.Rearming;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.time.internal.CallFailed;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes and gives up the tag of an alert that may have several messages, and may outlast its episode. */
record TagClaims(Storage storage, InstantSource clock, GuardedLedger ledger) {
    private static final Set<DeliveryState> NOT_POSTED =
            Set.of(DeliveryState.RELEASING, DeliveryState.REJECTED, DeliveryState.DUPLICATE);

    /** Empty for a message that needs no tag, as the alert of an episode that is over does not. */
    Optional<Claim> take(OutboxMessage outgoing) {
        if (hasEnded(outgoing)) {
            return Optional.empty();
        }
        Optional<Claim> claim = claim(outgoing);
        if (claim.isEmpty() || claim.get().granted()) {
            return claim;
        }
        TagKey key = outgoing.tagKey().orElseThrow();
        if (storage.read(tx -> Rearming.hasLapsed(tx, key, claim.get()))) {
            ledger.release(key, claim.get().owner());
            return claim(outgoing);
        }
        return hasEnded(outgoing) ? Optional.empty() : claim;
    }

    private Optional<Claim> claim(OutboxMessage outgoing) {
        return outgoing.tagKey().map(key -> ledger.claim(key, outgoing.alertId(), clock.instant()));
    }

    private boolean hasEnded(OutboxMessage outgoing) {
        return outgoing.tagKey().isPresent()
                && storage.read(tx -> tx.table(EpisodeTable.class).hasEnded(outgoing.tenant(), outgoing.id()))
                        .orElse(false);
    }

    /** An alert's messages share its claim, so the last of them to be refused gives it up. */
    void release(AlertRow refused) {
        OutboxMessage outgoing = refused.message();
        if (storage.read(tx -> Outbox.copiesOf(tx, outgoing)).stream()
                .allMatch(copy -> copy.id().equals(refused.id()) || NOT_POSTED.contains(copy.state()))) {
            outgoing.tagKey().ifPresent(key -> ledger.release(key, outgoing.alertId()));
        }
    }

    /** Whether the ledger answers a question about the subject. If so, a failed claim is no outage. */
    boolean ledgerAnswers(OutboxMessage outgoing) {
        try {
            outgoing.tagKey().ifPresent(key -> ledger.tags(key.tenant(), List.of(key.subject())));
            return true;
        } catch (CallFailed e) {
            return false;
        }
    }
}
