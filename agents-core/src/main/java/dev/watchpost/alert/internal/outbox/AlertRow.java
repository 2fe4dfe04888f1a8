package dev.watchpost.alert.internal.outbox;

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
 * A message and its delivery so far.
 *
 * @param version rises with each change, which is made only if nobody else made one first
 * @param dueAt when the outbox must next look at it; null once there is nothing left to do
 * @param sendBy after this, the latest attempt must not start its send
 * @param revisedAt when it was last given an owner or a verdict, which is no change to its delivery or its version
 */
public record AlertRow(
        OutboxMessage message,
        int version,
        DeliveryState state,
        String reason,
        Optional<String> messageId,
        Instant updatedAt,
        @Nullable Instant dueAt,
        @Nullable Instant sendBy,
        @Nullable Instant revisedAt)
        implements Alert {

    /** The {@code sendBy} of a send that outlived its deadline and has not come back: it may post at any time. */
    public static final Instant IN_THE_AIR = Instant.parse("9999-01-01T00:00:00Z");

    public static AlertRow pending(OutboxMessage message) {
        Instant now = message.createdAt();
        String reason = message.notBefore().isAfter(now) ? "held for quiet hours until " + message.notBefore() : "";
        return new AlertRow(
                message, 0, DeliveryState.PENDING, reason, Optional.empty(), now, message.notBefore(), null, null);
    }

    /** The next version of this row. */
    public AlertRow moved(DeliveryState next, String why, Instant now, @Nullable Instant due) {
        return new AlertRow(message, version + 1, next, why, messageId, now, due, sendBy, revisedAt);
    }

    public AlertRow withSendBy(Instant limit) {
        return new AlertRow(message, version, state, reason, messageId, updatedAt, dueAt, limit, revisedAt);
    }

    public AlertRow withMessageId(String id) {
        return new AlertRow(message, version, state, reason, Optional.of(id), updatedAt, dueAt, sendBy, revisedAt);
    }

    public AlertRow heldUntil(Instant time, String why, Instant now) {
        return with(message.heldUntil(time)).moved(DeliveryState.PENDING, why, now, time);
    }

    public AlertRow with(OutboxMessage changed) {
        return new AlertRow(changed, version, state, reason, messageId, updatedAt, dueAt, sendBy, revisedAt);
    }

    public TrailRow trailEntry(Instant time, TrailEntry.Outcome outcome, String detail) {
        return TrailRow.of(time, outcome, detail)
                .by(agent(), message.runId())
                .about(
                        notification().subject().orElse(null),
                        notification().tag().orElse(null));
    }

    /** Whether people can see it, for all we know. One that an operator has resent may be showing while it waits. */
    public boolean mayBeShowing() {
        return switch (state) {
            case SENDING, UNKNOWN, NEEDS_OPERATOR, SENT, DISMISSED -> true;
            case PENDING, PARKED -> sendBy != null;
            case RELEASING, REJECTED, DUPLICATE, SHADOWED -> false;
        };
    }

    /** Whether the outcome is still being worked out. */
    public boolean isOnItsWay() {
        return switch (state) {
            case PENDING, SENDING, UNKNOWN, RELEASING, PARKED -> true;
            case NEEDS_OPERATOR, SENT, REJECTED, DUPLICATE, DISMISSED, SHADOWED -> false;
        };
    }

    @Override
    public String id() {
        return message.id();
    }

    @Override
    public Notification notification() {
        return message.notification();
    }

    @Override
    public String agent() {
        return message.agent();
    }

    @Override
    public Optional<String> runId() {
        return Optional.ofNullable(message.runId());
    }

    @Override
    public Optional<String> origin() {
        return Optional.ofNullable(message.origin());
    }

    @Override
    public Instant createdAt() {
        return message.createdAt();
    }

    @Override
    public String toString() {
        return "Alert[" + Text.name(state) + (reason.isEmpty() ? "" : " (" + reason + ")") + " " + notification() + "]";
    }
}
