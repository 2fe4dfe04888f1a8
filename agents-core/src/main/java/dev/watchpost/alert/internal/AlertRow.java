package dev.watchpost.alert.internal;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.internal.Text;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An intent and its delivery so far.
 *
 * @param version rises with each change, which is made only if nobody else made one first
 * @param dueAt when the outbox must next look at it; null once there is nothing left to do
 * @param sendBy after this, the latest attempt must not start its send
 * @param revisedAt when it was last given an owner or a verdict, which is no change to its delivery or its version
 */
public record AlertRow(
        Intent intent,
        int version,
        DeliveryState state,
        String reason,
        Optional<String> messageId,
        Instant updatedAt,
        @Nullable Instant dueAt,
        @Nullable Instant sendBy,
        @Nullable Instant revisedAt)
        implements Alert {

    public static AlertRow pending(Intent intent) {
        Instant now = intent.createdAt();
        String reason = intent.notBefore().isAfter(now) ? "held for quiet hours until " + intent.notBefore() : "";
        return new AlertRow(
                intent, 0, DeliveryState.PENDING, reason, Optional.empty(), now, intent.notBefore(), null, null);
    }

    /** The next version of this row. */
    AlertRow moved(DeliveryState next, String why, Instant now, @Nullable Instant due) {
        return new AlertRow(intent, version + 1, next, why, messageId, now, due, sendBy, revisedAt);
    }

    AlertRow withSendBy(Instant limit) {
        return new AlertRow(intent, version, state, reason, messageId, updatedAt, dueAt, limit, revisedAt);
    }

    AlertRow withMessageId(String id) {
        return new AlertRow(intent, version, state, reason, Optional.of(id), updatedAt, dueAt, sendBy, revisedAt);
    }

    AlertRow heldUntil(Instant time, String why, Instant now) {
        return with(intent.heldUntil(time)).moved(DeliveryState.PENDING, why, now, time);
    }

    AlertRow with(Intent changed) {
        return new AlertRow(changed, version, state, reason, messageId, updatedAt, dueAt, sendBy, revisedAt);
    }

    TrailRow trailEntry(Instant time, TrailEntry.Outcome outcome, String detail) {
        return TrailRow.of(time, outcome, detail)
                .by(agent(), intent.runId())
                .about(
                        notification().subject().orElse(null),
                        notification().tag().orElse(null));
    }

    /** Whether people can see it, for all we know. One that an operator has resent may be showing while it waits. */
    boolean mayBeShowing() {
        return switch (state) {
            case SENDING, UNKNOWN, NEEDS_OPERATOR, SENT, DISMISSED -> true;
            case PENDING -> sendBy != null;
            case RELEASING, REJECTED, DUPLICATE, SHADOWED -> false;
        };
    }

    /** Whether the outcome is still being worked out. */
    public boolean isOnItsWay() {
        return switch (state) {
            case PENDING, SENDING, UNKNOWN, RELEASING -> true;
            case NEEDS_OPERATOR, SENT, REJECTED, DUPLICATE, DISMISSED, SHADOWED -> false;
        };
    }

    @Override
    public String id() {
        return intent.id();
    }

    @Override
    public Notification notification() {
        return intent.notification();
    }

    @Override
    public String agent() {
        return intent.agent();
    }

    @Override
    public Optional<String> runId() {
        return Optional.ofNullable(intent.runId());
    }

    @Override
    public Instant createdAt() {
        return intent.createdAt();
    }

    @Override
    public String toString() {
        return "Alert[" + Text.name(state) + (reason.isEmpty() ? "" : " (" + reason + ")") + " " + notification() + "]";
    }
}
