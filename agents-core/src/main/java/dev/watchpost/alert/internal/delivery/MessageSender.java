package dev.watchpost.alert.internal.delivery;

import static dev.watchpost.alert.DeliveryState.DUPLICATE;
import static dev.watchpost.alert.DeliveryState.NEEDS_OPERATOR;
import static dev.watchpost.alert.DeliveryState.PARKED;
import static dev.watchpost.alert.DeliveryState.PENDING;
import static dev.watchpost.alert.DeliveryState.REJECTED;
import static dev.watchpost.alert.DeliveryState.RELEASING;
import static dev.watchpost.alert.DeliveryState.SENDING;
import static dev.watchpost.alert.DeliveryState.SENT;
import static dev.watchpost.alert.DeliveryState.SHADOWED;
import static dev.watchpost.alert.DeliveryState.UNKNOWN;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.SendResult;
import dev.watchpost.alert.internal.episode.GuardedLedger;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.ChannelRow;
import dev.watchpost.alert.internal.outbox.GuardedNotifier;
import dev.watchpost.alert.internal.outbox.NotifierRouter;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.alert.internal.silence.Silences;
import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Call;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes one message one step further.
 *
 * <p>A message is posted once because of three rules. The tag is claimed before the send, and released only when the
 * message certainly was not posted. {@code SENDING} is committed before the send, with a time to send by, so a crash
 * leaves a message that is looked up rather than sent again. And "absent" is believed only once no send that was
 * allowed to start can still be in the air. Every change is a compare-and-set, so any number of nodes may be here at
 * once, and any of them may die between two lines.
 *
 * <p>Nothing is given up for an outage. After a day a message is parked, and goes on being tried at a slower pace.
 */
public final class MessageSender {
    private static final Logger LOG = LoggerFactory.getLogger(MessageSender.class);

    private static final Duration SEND_WINDOW = Duration.ofSeconds(10);
    /** Covers a provider's lag in showing a message, and the differences between nodes' clocks. */
    private static final Duration ABSENCE_MARGIN = Duration.ofMinutes(2);

    private static final Duration FIRST_LOOK = Duration.ofSeconds(3);
    private static final Duration LATER_LOOKS = Duration.ofSeconds(30);
    private static final Duration SHORTEST_RETRY = Duration.ofSeconds(1);
    private static final Duration LEDGER_RETRY = Duration.ofMinutes(1);
    private static final Duration PARKED_RETRY = Duration.ofMinutes(15);

    private final Storage storage;
    private final InstantSource clock;
    private final Outbox outbox;
    private final Silences silences;
    private final TagClaims claims;
    private final GuardedNotifier notifier;
    private final AlertFeed feed;

    /** The messages whose send this node has abandoned. Their rows say so too, unless the store was away. */
    private final Set<String> inTheAir = ConcurrentHashMap.newKeySet();

    public MessageSender(
            Storage storage,
            Timekeeper time,
            Outbox outbox,
            TagLedger ledger,
            NotifierRouter notifier,
            AlertFeed feed) {
        this.storage = storage;
        this.clock = time;
        this.outbox = outbox;
        this.silences = new Silences(time, outbox);
        this.claims = new TagClaims(storage, time, new GuardedLedger(ledger, time.deadlines()));
        this.notifier = new GuardedNotifier(notifier, time.deadlines());
        this.feed = feed;
    }

    void advance(AlertRow alert) {
        switch (alert.state()) {
            case PENDING, PARKED -> attempt(alert);
            case SENDING -> move(alert, UNKNOWN, "the node stopped while it was sending", clock.instant());
            case UNKNOWN, NEEDS_OPERATOR -> lookUp(alert);
            case RELEASING -> reject(alert);
            case SENT -> feed.take(alert);
            default -> throw new IllegalStateException("nothing is ever due in state " + alert.state());
        }
    }

    private void attempt(AlertRow pending) {
        if (storage.read(tx -> Silences.covering(tx, pending, clock.instant())).isPresent()) {
            storage.change(tx -> silences.hold(tx, pending));
            return;
        }
        OutboxMessage outgoing = pending.message();
        Optional<Claim> claim;
        try {
            claim = claims.take(outgoing);
        } catch (CallFailed e) {
            move(pending, unclaimed(pending, e.reason()));
            return;
        }
        if (claim.isPresent() && !claim.get().granted()) {
            move(pending, DUPLICATE, "alert " + claim.get().owner() + " has the tag", null);
        } else if (outgoing.shadow()) {
            move(pending, SHADOWED, "the agent is in shadow", null);
        } else {
            markSending(pending).ifPresentOrElse(this::send, () -> undoLateClaim(pending));
        }
    }

    /** It steps aside, so that one key that the ledger cannot take does not hold up the channel. */
    private AlertRow unclaimed(AlertRow pending, String reason) {
        Instant now = clock.instant();
        return pending.state() == PENDING && isPastDeadline(pending) && claims.ledgerAnswers(pending.message())
                ? pending.moved(RELEASING, "gave up after a day: " + reason, now, pending.createdAt())
                : again(pending, reason, now.plus(LEDGER_RETRY), now.plus(PARKED_RETRY));
    }

    private Optional<AlertRow> markSending(AlertRow pending) {
        Duration timeout = notifier.timeout(pending.notification());
        Duration pace = notifier.pace(pending.notification());
        return storage.write(tx -> {
            ChannelRow channel = ChannelRow.lock(
                    tx, pending.message().tenant(), pending.message().channel());
            Instant now = clock.instant();
            Instant sendBy = now.plus(SEND_WINDOW);
            AlertRow sending = inThread(tx, pending)
                    .moved(SENDING, "", now, sendBy.plus(timeout))
                    .withSendBy(sendBy);
            if (channel.quietUntil().isAfter(now) || !tx.table(AlertTable.class).replace(sending)) {
                return Optional.empty();
            }
            // Kept here as well as after the send, in case this node dies in between.
            keepQuiet(tx, sending, pace).wakeBy(tx, sendBy.plus(timeout));
            return Optional.of(sending);
        });
    }

    /** The thread is committed with {@code SENDING} and then kept, so that a look-up searches where the send went. */
    private static AlertRow inThread(Tx tx, AlertRow pending) {
        OutboxMessage outgoing = pending.message();
        if (!outgoing.threaded() || pending.sendBy() != null) {
            return pending;
        }
        return outgoing.tagKey().stream()
                .flatMap(key -> tx.table(AlertTable.class).unresolvedOn(key.tenant(), key.subject()).stream())
                .filter(earlier -> earlier.message().channel().equals(outgoing.channel()))
                .flatMap(earlier -> earlier.messageId().stream())
                .findFirst()
                .map(root -> pending.with(outgoing.inThread(root)))
                .orElse(pending);
    }

    /** A node that was slow may have claimed the tag after another node rejected the alert and released it. */
    private void undoLateClaim(AlertRow stale) {
        if (current(stale)
                .map(now -> now.state() == REJECTED || now.state() == RELEASING)
                .orElse(true)) {
            claims.release(stale);
        }
    }

    private void send(AlertRow sending) {
        if (clock.instant().isAfter(requireNonNull(sending.sendBy()))) {
            settle(sending, new SendResult.Retry(Duration.ZERO, "the node was too slow to start the send"));
            return;
        }
        GuardedNotifier.Attempt attempt = notifier.send(sending.notification());
        attempt.inTheAir()
                .ifPresentOrElse(
                        call -> leaveInTheAir(sending, ((SendResult.Unknown) attempt.result()).reason(), call),
                        () -> settle(sending, attempt.result()));
    }

    private void settle(AlertRow sending, SendResult result) {
        Duration quiet = result instanceof SendResult.Retry retry
                ? Collections.max(List.of(notifier.pace(sending.notification()), retry.after(), SHORTEST_RETRY))
                : notifier.pace(sending.notification());
        if (!record(sending, after(sending, result), quiet) && result instanceof SendResult.Sent sent) {
            recordLateSend(sending, sent.messageId());
        }
    }

    private AlertRow after(AlertRow sending, SendResult result) {
        Instant now = clock.instant();
        if (result instanceof SendResult.Sent sent) {
            return sent(sending, sent.messageId());
        } else if (result instanceof SendResult.Retry retry) {
            return again(sending, retry.reason(), sending.createdAt(), now.plus(PARKED_RETRY));
        } else if (result instanceof SendResult.Rejected rejected) {
            return sending.moved(RELEASING, rejected.reason(), now, sending.createdAt());
        }
        // A send that overran may have posted only just now, and the margin for its absence counts from then.
        return sending.moved(UNKNOWN, ((SendResult.Unknown) result).reason(), now, now.plus(FIRST_LOOK))
                .withSendBy(Timekeeper.later(
                        requireNonNull(sending.sendBy()), now.minus(notifier.timeout(sending.notification()))));
    }

    /** Until the abandoned call comes back, no node believes that its message is absent. */
    private void leaveInTheAir(AlertRow sending, String reason, Call<?> call) {
        inTheAir.add(sending.id());
        try {
            Instant now = clock.instant();
            amend(
                    sending,
                    row -> row.state() == SENDING || row.state() == UNKNOWN,
                    row -> row.moved(UNKNOWN, reason, now, now.plus(LATER_LOOKS))
                            .withSendBy(AlertRow.IN_THE_AIR));
        } finally {
            call.whenEnded(() -> land(sending, GuardedNotifier.lateResult(call)));
        }
    }

    /** If the store is away just now, the message is found by a look-up or left to an operator. */
    private void land(AlertRow stale, SendResult result) {
        inTheAir.remove(stale.id());
        if (result instanceof SendResult.Sent sent) {
            recordLateSend(stale, sent.messageId());
        } else {
            amend(
                    stale,
                    row -> AlertRow.IN_THE_AIR.equals(row.sendBy())
                            && (row.state() == UNKNOWN || row.state() == NEEDS_OPERATOR),
                    row -> after(row.withSendBy(clock.instant()), result));
        }
    }

    /** Changes the row as it is now, for as long as the change applies to it. */
    private void amend(AlertRow stale, Predicate<AlertRow> applies, UnaryOperator<AlertRow> change) {
        Optional<AlertRow> row = current(stale).filter(applies);
        while (row.isPresent() && !move(row.get(), change.apply(row.get()))) {
            row = current(stale).filter(applies);
        }
    }

    private boolean record(AlertRow from, AlertRow to, Duration quiet) {
        return storage.write(tx -> {
            keepQuiet(tx, to, quiet);
            return outbox.move(tx, from, to);
        });
    }

    private ChannelRow keepQuiet(Tx tx, AlertRow alert, Duration quiet) {
        ChannelRow channel =
                ChannelRow.lock(tx, alert.message().tenant(), alert.message().channel());
        return quiet.isZero() ? channel : channel.keepQuiet(tx, clock.instant().plus(quiet));
    }

    /** Others gave this node up for dead while it was sending, and its message did arrive. */
    private void recordLateSend(AlertRow stale, String messageId) {
        for (AlertRow alert = current(stale).orElse(null);
                alert != null;
                alert = current(stale).orElse(null)) {
            if (alert.messageId().equals(Optional.of(messageId))) {
                return;
            }
            if (alert.state() == SENT || alert.state() == REJECTED) {
                String detail = "a node that had been given up for dead also posted it, as message " + messageId;
                LOG.error(
                        "Alert {} of tenant {}: {}", alert.id(), alert.message().tenant(), detail);
                TrailRow twice = alert.trailEntry(clock.instant(), TrailEntry.Outcome.SENT_TWICE, detail);
                storage.change(
                        tx -> tx.table(TrailTable.class).add(stale.message().tenant(), List.of(twice)));
                return;
            }
            if (move(alert, sent(alert, messageId))) {
                return;
            }
        }
    }

    private void lookUp(AlertRow unknown) {
        Instant asked = clock.instant();
        boolean mayYetPost = AlertRow.IN_THE_AIR.equals(unknown.sendBy()) || inTheAir.contains(unknown.id());
        LookUpResult result = notifier.lookUp(unknown.notification(), unknown.createdAt());
        Instant certain = requireNonNull(unknown.sendBy())
                .plus(notifier.timeout(unknown.notification()))
                .plus(ABSENCE_MARGIN);
        if (result instanceof LookUpResult.Found found) {
            move(unknown, sent(unknown, found.messageId()));
        } else if (result instanceof LookUpResult.CannotTell cannotTell) {
            move(unknown, NEEDS_OPERATOR, unknown.reason() + "; " + cannotTell.reason(), null);
        } else if (mayYetPost) {
            parkInDoubt(unknown, "the send may still go through");
        } else if (result instanceof LookUpResult.Retry retry) {
            if (asked.isAfter(certain.plus(Outbox.RETRY_PERIOD))) {
                parkInDoubt(unknown, retry.reason());
            } else {
                Duration wait = Collections.max(List.of(retry.after(), SHORTEST_RETRY));
                move(unknown, UNKNOWN, unknown.reason(), clock.instant().plus(wait));
            }
        } else if (asked.isBefore(certain)) {
            move(unknown, UNKNOWN, unknown.reason(), Timekeeper.earlier(certain, asked.plus(LATER_LOOKS)));
        } else {
            Instant atOnce = unknown.createdAt();
            move(unknown, again(unknown, unknown.reason() + "; it was not posted", atOnce, atOnce));
        }
    }

    /** An operator may decide now. If none does, it goes on being looked up. */
    private void parkInDoubt(AlertRow unknown, String why) {
        String reason = unknown.state() == NEEDS_OPERATOR ? unknown.reason() : unknown.reason() + "; " + why;
        move(unknown, NEEDS_OPERATOR, reason, clock.instant().plus(PARKED_RETRY));
    }

    private AlertRow sent(AlertRow alert, String messageId) {
        Instant now = clock.instant();
        return alert.moved(SENT, "", now, feed.wants(alert) ? alert.createdAt() : null)
                .withSendBy(Timekeeper.earlier(requireNonNullElse(alert.sendBy(), now), now.plus(SEND_WINDOW)))
                .withMessageId(messageId);
    }

    /** A message that certainly was not posted keeps its claim. Due as of old, it keeps its place too. */
    private AlertRow again(AlertRow alert, String reason, Instant due, Instant dueIfParked) {
        return isPastDeadline(alert)
                ? alert.moved(PARKED, reason, clock.instant(), dueIfParked)
                : alert.moved(PENDING, reason, clock.instant(), due);
    }

    private void reject(AlertRow releasing) {
        String reason = releasing.reason();
        try {
            claims.release(releasing);
        } catch (CallFailed e) {
            if (!isPastDeadline(releasing)) {
                move(releasing, RELEASING, reason, clock.instant().plus(LEDGER_RETRY));
                return;
            }
            reason += "; its tag may remain, since " + e.reason();
        }
        move(releasing, REJECTED, reason, null);
    }

    private boolean isPastDeadline(AlertRow alert) {
        return clock.instant().isAfter(alert.message().notBefore().plus(Outbox.RETRY_PERIOD));
    }

    private Optional<AlertRow> current(AlertRow alert) {
        return storage.read(
                tx -> tx.table(AlertTable.class).find(alert.message().tenant(), alert.id()));
    }

    private void move(AlertRow alert, DeliveryState state, String reason, @Nullable Instant due) {
        move(alert, alert.moved(state, reason, clock.instant(), due));
    }

    private boolean move(AlertRow from, AlertRow to) {
        return storage.write(tx -> outbox.move(tx, from, to));
    }
}
