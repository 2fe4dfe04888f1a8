package dev.watchpost.run.internal.owed;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Instant;
import java.time.InstantSource;

/**
 * Keeps an outage cheap. Once a dependency has failed three runs in a row its breaker opens: work that needs it waits as
 * rows, and one piece at a time is sent to try it. The first call that works releases them all.
 */
public record Breakers(InstantSource clock, Outbox outbox) {
    private static final int FAILURES_TO_OPEN = 3;

    /** Counts what a run has learnt of a dependency, and gives the breaker as it then stands. */
    BreakerRow failed(Tx tx, OwedRow work, String dependency, Setback setback) {
        BreakerTable table = tx.table(BreakerTable.class);
        BreakerRow breaker =
                table.find(work.tenant, dependency).orElseGet(() -> new BreakerRow(work.tenant, dependency));
        // Work that has been failing since before the dependency last worked fails for a reason of its own.
        boolean ownFault = !breaker.isOpen() && work.causeSince.isBefore(breaker.workedAt);
        if (ownFault || setback.reason() == RunReason.PUT_OFF) {
            return breaker;
        }
        Instant now = clock.instant();
        if (breaker.failures++ == 0) {
            breaker.failingSince = now;
        }
        breaker.detail = setback.detail();
        if (breaker.failures >= FAILURES_TO_OPEN) {
            if (!breaker.isOpen()) {
                open(tx, breaker, work.agent);
            }
            breaker.probeAt = Timekeeper.later(
                    Backoff.next(breaker.failingSince, now), requireNonNullElse(setback.notBefore(), now));
        }
        table.save(breaker);
        return breaker;
    }

    private void open(Tx tx, BreakerRow breaker, String agent) {
        tx.table(OwedTable.class).hold(breaker.tenant, breaker.dependency);
        if (!breaker.told) {
            breaker.told = true;
            outbox.tellOperator(
                    tx,
                    breaker.tenant,
                    agent,
                    null,
                    "Work is waiting for " + breaker.dependency,
                    "It has failed " + breaker.failures + " runs in a row since " + breaker.failingSince + ": "
                            + breaker.detail
                            + "\nNothing is lost. The work that needs it will be done when it is back.");
        }
    }

    public void worked(Tx tx, String tenant, String dependency) {
        BreakerTable table = tx.table(BreakerTable.class);
        table.find(tenant, dependency).filter(breaker -> breaker.failures > 0).ifPresent(breaker -> {
            Instant now = clock.instant();
            if (breaker.isOpen()) {
                tx.table(OwedTable.class).release(tenant, dependency, now);
                OwedTimer.wakeBy(tx, tenant, now);
            }
            breaker.failures = 0;
            breaker.probeAt = null;
            breaker.workedAt = now;
            table.save(breaker);
        });
    }

    /** Sends the next probe at once, since the last never came to call the dependency. */
    void probeAgain(Tx tx, String tenant, String dependency) {
        BreakerTable table = tx.table(BreakerTable.class);
        table.find(tenant, dependency).filter(BreakerRow::isOpen).ifPresent(breaker -> {
            breaker.probeAt = clock.instant();
            table.save(breaker);
            OwedTimer.wakeBy(tx, tenant, clock.instant());
        });
    }

    /** Tells the operators of each outage that is over and whose work has all been tried again. */
    void announceCleared(Tx tx, String tenant) {
        BreakerTable table = tx.table(BreakerTable.class);
        for (BreakerRow breaker : table.unsettled(tenant)) {
            if (breaker.told
                    && !breaker.isOpen()
                    && !tx.table(OwedTable.class).anyHeldUp(tenant, breaker.dependency, breaker.workedAt)) {
                breaker.told = false;
                table.save(breaker);
                outbox.tellOperator(
                        tx,
                        tenant,
                        "",
                        null,
                        "The wait for " + breaker.dependency + " is over",
                        "It has worked since " + breaker.workedAt
                                + ", and the work that waited for it has been taken up.");
            }
        }
    }
}
