package dev.watchpost.alert.internal.silence;

import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Silence;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.internal.Durations;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.store.internal.Tx;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * Makes and lifts silences. Runs raise no alert that one covers; an alert that was in the outbox already is held there
 * until the silence ends, which leaves its claim and its guarantee as they were.
 */
public final class Silences {
    private static final int MAX_IN_FORCE = 1_000;
    private static final int MAX_REASON = 1_000;

    private final InstantSource clock;
    private final Outbox outbox;

    public Silences(InstantSource clock, Outbox outbox) {
        this.clock = clock;
        this.outbox = outbox;
    }

    public Silence add(Tx tx, String tenant, Silence.Scope scope, Instant until, String reason, String author) {
        Instant now = clock.instant();
        if (!until.isAfter(now) || until.isAfter(now.plus(Durations.MAX))) {
            throw new InvalidInputException("until", "must be in the future, and within ten years");
        }
        if (reason.length() > MAX_REASON) {
            throw new InvalidInputException("reason", "must be at most " + MAX_REASON + " characters");
        }
        SilenceTable table = tx.table(SilenceTable.class);
        if (table.inForce(tenant, now).size() >= MAX_IN_FORCE) {
            throw new InvalidInputException("silence", MAX_IN_FORCE + " are in force already; lift some first");
        }
        SilenceRow silence =
                new SilenceRow(Ids.next(now), scope, until.truncatedTo(ChronoUnit.MILLIS), reason.strip(), author, now);
        table.insert(tenant, silence);
        return silence;
    }

    public void lift(Tx tx, String tenant, String id, String operator) {
        tx.lock("silences", tenant);
        Instant now = clock.instant();
        if (!tx.table(SilenceTable.class).lift(tenant, id, operator, now)) {
            throw new NotFoundException("silence", id);
        }
        for (AlertRow held : tx.table(AlertTable.class).pendingFor(tenant, holdReason(id))) {
            outbox.move(tx, held, held.heldUntil(now, "", now));
        }
    }

    /** Puts the alert off if a silence covers it. */
    public void hold(Tx tx, AlertRow pending) {
        // Or a silence could be lifted between the read and the move, and leave the alert waiting for its old end.
        tx.lock("silences", pending.message().tenant());
        Instant now = clock.instant();
        covering(tx, pending, now)
                .ifPresent(silence ->
                        outbox.move(tx, pending, pending.heldUntil(silence.until(), holdReason(silence.id()), now)));
    }

    public static Optional<SilenceRow> covering(Tx tx, AlertRow alert, Instant now) {
        Notification message = alert.notification();
        if (alert.message().tagKey().isEmpty()) {
            return Optional.empty();
        }
        return SilenceRow.covering(
                tx.table(SilenceTable.class).inForce(message.tenant(), now),
                message.tag().orElseThrow(),
                message.subject().orElseThrow());
    }

    private static String holdReason(String id) {
        return "held by silence " + id;
    }
}
