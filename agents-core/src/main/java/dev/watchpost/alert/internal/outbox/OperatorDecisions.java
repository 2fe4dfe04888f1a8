package dev.watchpost.alert.internal.outbox;

import dev.watchpost.alert.DeliveryState;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.store.internal.Tx;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Set;

/** What an operator can do about a message that failed. */
public record OperatorDecisions(Outbox outbox, InstantSource clock) {
    private static final Set<DeliveryState> FAILED =
            Set.of(DeliveryState.PARKED, DeliveryState.REJECTED, DeliveryState.NEEDS_OPERATOR);

    public static void requireFailed(DeliveryState state) {
        if (!FAILED.contains(state)) {
            throw new InvalidInputException("state", "must be parked, rejected or needs_operator");
        }
    }

    /** It claims its tag again before it is sent, so a later alert that has taken the tag is not doubled. */
    public void resend(Tx tx, AlertRow message, String operator) {
        Instant now = clock.instant();
        // Held until now, so that its day of retries starts again.
        change(tx, message, message.heldUntil(now, "resent by " + operator, now));
        tx.table(UndeliveredTable.class).unmark(message.message().tenant(), message.id());
    }

    public void dismiss(Tx tx, AlertRow message, String operator) {
        String reason = "dismissed by " + operator;
        if (message.state() != DeliveryState.REJECTED) {
            change(tx, message, message.moved(DeliveryState.DISMISSED, reason, clock.instant(), null));
            return;
        }
        change(tx, message, message.moved(message.state(), message.reason() + "; " + reason, clock.instant(), null));
        if (!tx.table(UndeliveredTable.class).unmark(message.message().tenant(), message.id())) {
            throw notWaiting(message);
        }
    }

    private void change(Tx tx, AlertRow from, AlertRow to) {
        if (!FAILED.contains(from.state()) || !outbox.move(tx, from, to)) {
            throw notWaiting(from);
        }
    }

    private static ConflictException notWaiting(AlertRow message) {
        return new ConflictException("alert " + message.id() + " is not waiting for an operator");
    }
}
