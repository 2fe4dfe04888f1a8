package dev.watchpost.alert.internal.delivery;

import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The ledger as a delivery uses it. A claim or a release that gets no answer throws {@link CallFailed}. */
record GuardedLedger(TagLedger ledger, Deadlines deadlines) {
    /** Empty for a message that needs no tag. */
    Optional<Claim> claim(OutboxMessage message, Instant now) {
        return message.tagKey().map(key -> call(key, () -> ledger.claim(key, message.alertId(), now)));
    }

    void release(OutboxMessage message) {
        message.tagKey().ifPresent(key -> release(key, message.alertId()));
    }

    void release(TagKey key, String owner) {
        call(key, () -> ledger.release(key, owner));
    }

    /** Whether it answers a question about the subject. If so, a failed claim is no outage. */
    boolean answers(OutboxMessage message) {
        try {
            message.tagKey().ifPresent(key -> call(key, () -> ledger.tags(key.tenant(), List.of(key.subject()))));
            return true;
        } catch (CallFailed e) {
            return false;
        }
    }

    private <T> T call(TagKey key, Supplier<T> work) {
        return deadlines.call("the ledger", key.tenant(), Deadlines.HOST_CALL, work);
    }
}
