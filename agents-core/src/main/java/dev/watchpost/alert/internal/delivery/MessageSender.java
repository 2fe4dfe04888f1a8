package dev.watchpost.alert.internal.delivery;

import static dev.watchpost.alert.DeliveryState.DUPLICATE;
import static dev.watchpost.alert.DeliveryState.NEEDS_OPERATOR;
import static dev.watchpost.alert.DeliveryState.PENDING;
import static dev.watchpost.alert.DeliveryState.REJECTED;
import static dev.watchpost.alert.DeliveryState.RELEASING;
import static dev.watchpost.alert.DeliveryState.SENDING;
import static dev.watchpost.alert.DeliveryState.SENT;
import static dev.watchpost.alert.DeliveryState.SHADOWED;
import static dev.watchpost.alert.DeliveryState.UNKNOWN;
import static java.util.Objects.requireNonNull;

import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.ChannelRow;
import dev.watchpost.alert.internal.outbox.GuardedNotifier;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.alert.internal.silence.Silences;
import dev.watchpost.internal.FaultLog;
import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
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
 */
public final class MessageSender {
    private static final Logger LOG = LoggerFactory.getLogger(MessageSender.class);

    private static final Duration SEND_WINDOW = Duration.ofSeconds(10);
    /** Covers a provider's lag in showing a message, and the differences between nodes' clocks. */
    private static final Duration ABSENCE_MARGIN = Duration.ofMinutes(2);

    private static final Duration FIRST_LOOK = Duration.ofSeconds(3);
    private static final Duration LATER_LOOKS = Duration.ofSeconds(30);
    private static final Duration SHORTEST_RETRY = Duration.ofSeconds(1);
    private static final Duration CALLBACK_RETRY = Duration.ofMinutes(1);

    private static final String LEDGER = "the tag ledger";
    private static final String ON_ALERT = "the host's onAlert";

    private final FaultLog faults;
    private final Storage storage;
    private final InstantSource clock;
    private final Outbox outbox;
    private final Silences silences;
    private final TagLedger ledger;
    private final Notifier notifier;
    private final @Nullable SubjectLookup subjects;

    public MessageSender(
            Storage storage,
            InstantSource clock,
            Outbox outbox,
            TagLedger ledger,
            Notifier notifier,
            @Nullable SubjectLookup subjects) {
        this.storage = storage;
        this.clock = clock;
        this.faults = new FaultLog(LOG, clock);
        this.outbox = outbox;
        this.silences = new Silences(clock, outbox);
        this.ledger = ledger;
        this.notifier = new GuardedNotifier(notifier);
        this.subjects = subjects;
    }

    void advance(AlertRow alert) {
        switch (alert.state()) {
            case PENDING -> attempt(alert);
            case SENDING -> move(alert, UNKNOWN, "the node stopped while it was sending", clock.instant());
            case UNKNOWN -> lookUp(alert);
            case RELEASING -> reject(alert);
            case SENT -> tellHost(alert);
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
            claim = outgoing.tagKey().map(key -> ledger.claim(key, outgoing.id(), clock.instant()));
            claim.ifPresent(answered -> faults.worked(LEDGER));
        } catch (RuntimeException e) {
            // It steps aside, so that one key that the ledger cannot take does not hold up the channel.
            move(pending, again(pending, ledgerFailed(e), clock.instant().plus(CALLBACK_RETRY)));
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

    private Optional<AlertRow> markSending(AlertRow pending) {
        Duration timeout = notifier.timeout();
        Duration pace = notifier.pace();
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
            release(stale);
        }
    }

    private void send(AlertRow sending) {
        SendResult result = clock.instant().isAfter(requireNonNull(sending.sendBy()))
                ? new SendResult.Retry(Duration.ZERO, "the node was too slow to start the send")
                : notifier.send(sending.notification());
        Instant now = clock.instant();
        Duration quiet = notifier.pace();
        AlertRow next;
        if (result instanceof SendResult.Sent sent) {
            next = sent(sending, sent.messageId());
        } else if (result instanceof SendResult.Retry retry) {
            quiet = Collections.max(List.of(quiet, retry.after(), SHORTEST_RETRY));
            next = again(sending, retry.reason(), sending.createdAt());
        } else if (result instanceof SendResult.Rejected rejected) {
            next = sending.moved(RELEASING, rejected.reason(), now, sending.createdAt());
        } else {
            next = sending.moved(UNKNOWN, ((SendResult.Unknown) result).reason(), now, now.plus(FIRST_LOOK));
        }
        if (!record(sending, next, quiet) && result instanceof SendResult.Sent sent) {
            recordLateSend(sending, sent.messageId());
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
        LookUpResult result = notifier.lookUp(unknown.notification(), unknown.createdAt());
        Instant certain =
                requireNonNull(unknown.sendBy()).plus(notifier.timeout()).plus(ABSENCE_MARGIN);
        if (result instanceof LookUpResult.Found found) {
            move(unknown, sent(unknown, found.messageId()));
        } else if (result instanceof LookUpResult.CannotTell cannotTell) {
            move(unknown, NEEDS_OPERATOR, unknown.reason() + "; " + cannotTell.reason(), null);
        } else if (result instanceof LookUpResult.Retry retry) {
            if (asked.isAfter(certain.plus(Outbox.RETRY_PERIOD))) {
                move(unknown, NEEDS_OPERATOR, unknown.reason() + "; " + retry.reason(), null);
            } else {
                Duration wait = Collections.max(List.of(retry.after(), SHORTEST_RETRY));
                move(unknown, UNKNOWN, unknown.reason(), clock.instant().plus(wait));
            }
        } else if (asked.isBefore(certain)) {
            move(unknown, UNKNOWN, unknown.reason(), Timekeeper.earlier(certain, asked.plus(LATER_LOOKS)));
        } else {
            move(unknown, again(unknown, unknown.reason() + "; it was not posted", unknown.createdAt()));
        }
    }

    private AlertRow sent(AlertRow alert, String messageId) {
        boolean hostListens = subjects != null && alert.message().tagKey().isPresent();
        return alert.moved(SENT, "", clock.instant(), hostListens ? alert.createdAt() : null)
                .withMessageId(messageId);
    }

    /** A message that certainly was not posted keeps its claim until the deadline. Due as of old, it keeps its place. */
    private AlertRow again(AlertRow alert, String reason, Instant due) {
        return isPastDeadline(alert)
                ? alert.moved(RELEASING, "gave up after a day: " + reason, clock.instant(), alert.createdAt())
                : alert.moved(PENDING, reason, clock.instant(), due);
    }

    private void reject(AlertRow releasing) {
        String reason = releasing.reason();
        try {
            release(releasing);
        } catch (RuntimeException e) {
            String failure = ledgerFailed(e);
            if (!isPastDeadline(releasing)) {
                move(releasing, RELEASING, reason, clock.instant().plus(CALLBACK_RETRY));
                return;
            }
            reason += "; its tag may remain, since " + failure;
        }
        move(releasing, REJECTED, reason, null);
    }

    private String ledgerFailed(RuntimeException thrown) {
        faults.failed(LEDGER, thrown);
        return "the ledger threw " + thrown.getClass().getName();
    }

    private void tellHost(AlertRow sent) {
        Instant retryAt = null;
        String reason = "";
        try {
            if (subjects != null) {
                subjects.onAlert(sent.notification());
                faults.worked(ON_ALERT);
            }
        } catch (RuntimeException e) {
            faults.failed(ON_ALERT, e);
            reason = "the host's onAlert threw " + e.getClass().getName();
            retryAt = isPastDeadline(sent) ? null : clock.instant().plus(CALLBACK_RETRY);
        }
        move(sent, SENT, reason, retryAt);
    }

    private boolean isPastDeadline(AlertRow alert) {
        return clock.instant().isAfter(alert.message().notBefore().plus(Outbox.RETRY_PERIOD));
    }

    private void release(AlertRow alert) {
        alert.message().tagKey().ifPresent(key -> ledger.release(key, alert.id()));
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
